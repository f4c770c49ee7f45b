// Puts this year's names into all that the game tells a reader.

import type { Script } from '../../../reference/pacman/index.ts';
import { type Cause, type Findings, rewordedCheck } from '../../api/findings.ts';
import type { Game } from '../../api/game.ts';
import type { Mistake, Model } from '../../api/model.ts';
import { setupLines } from '../../api/scenario.ts';
import type { Trace } from '../../api/trace.ts';
import { inOwnNames, nameOf, otherNames, renamings } from './names.ts';
import { SIGNATURE_RULE } from './program/signatures.ts';
import type { Settings } from './settings.ts';

/** The functions whose calls a golden lists. */
const SETUP_CALL = /^(NewGame|Add)/;

export function withNames<Fields extends { setup?: string | string[] }>(
  game: Game<Script, Settings, Fields>,
): Game<Script, Settings, Fields> {
  const { scenario } = game;
  return {
    ...game,
    rules: game.rules.map((rule) => ({
      ...rule,
      statement: (settings) => inOwnNames(rule.statement(settings), settings),
    })),
    scenario: {
      ...scenario,
      read(fields, file, settings) {
        const setup = fields.setup && setupLines(fields.setup).map((line) => byHandoutsName(line, settings));
        return scenario.read({ ...fields, setup }, file, settings);
      },
      write(script, settings) {
        const fields = scenario.write(script, settings);
        const { setup } = fields;
        return Array.isArray(setup) ? { ...fields, setup: setup.map((call) => inOwnNames(call, settings)) } : fields;
      },
    },
    departures(settings) {
      const shown = renamings(settings).filter(([handouts]) => SETUP_CALL.test(handouts));
      const others = game.departures?.(settings);
      return shown.length > 0 ? { ...others, names: Object.fromEntries(shown) } : others;
    },
    examine: async (examination) => namedFindings(await game.examine(examination), examination.assignment.settings),
  };
}

/** The names reach goldens, `show`, `fuzz` and `audit` through the model, and so does the function to look in. */
export function namedModel<Played extends Trace, Known extends Mistake>(
  model: Model<Script, Played, Known>,
  settings: Settings,
): Model<Script, Played, Known> {
  if (renamings(settings).length === 0) return model;
  const named = <Told extends Pick<Mistake, 'explanation' | 'inside' | 'stubOf'>>(told: Told): Told => {
    const inside = told.inside ?? told.stubOf;
    return { ...told, explanation: inOwnNames(told.explanation, settings), inside: inside && nameOf(inside, settings) };
  };
  const { fit: fitted, otherCharges } = model.heuristics ?? {};
  return {
    ...model,
    mistakes: model.mistakes.map(named),
    reworded: (text) => inOwnNames(text, settings),
    stepsOf(script) {
      const steps = model.stepsOf(script);
      return { ...steps, setup: steps.setup.map((call) => inOwnNames(call, settings)) };
    },
    heuristics: {
      ...model.heuristics,
      fit: fitted && ((...given) => fitted(...given).map(named)),
      otherCharges:
        otherCharges &&
        ((trials, mendedIn) => otherCharges(trials, mendedIn && byHandoutsName(mendedIn, settings)).map(named)),
    },
  };
}

/** A call, written in any letter case, as the handout names it. */
function byHandoutsName(call: string, settings: Settings): string {
  return call.replace(
    /\w+/,
    (word) => otherNames(settings).find(([, own]) => own.toLowerCase() === word.toLowerCase())?.[0] ?? word,
  );
}

/** Signatures, notes and source lines quote the student's own names, and stay as they are. */
function namedFindings(findings: Findings, settings: Settings): Findings {
  if (renamings(settings).length === 0) return findings;
  const named = (text: string): string => inOwnNames(text, settings);
  const namedCause = (cause: Cause): Cause => ({ ...cause, explanation: named(cause.explanation) });
  return {
    ...findings,
    checks: findings.checks.map((check) => (check.id.startsWith('api/') ? check : rewordedCheck(check, named))),
    causes: findings.causes.map((cause) => (cause.rule === SIGNATURE_RULE ? cause : namedCause(cause))),
    review: findings.review.map((question) => ({ ...question, text: named(question.text) })),
  };
}
