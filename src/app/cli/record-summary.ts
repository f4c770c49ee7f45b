import { once } from 'es-toolkit';
import { count, indent, listed } from '../../api/words.ts';
import { type Assignment, hasOwnGame } from '../../core/assignment.ts';
import type { Acceptance } from '../../core/scenario/accept.ts';
import { generatedScenarios } from '../../core/scenario/generated.ts';
import { underDefaults } from '../../core/scenario/outdated.ts';
import type { Recording } from '../../core/scenario/record.ts';
import type { LoadedScenario, Shortfall } from '../../core/scenario/suite.ts';
import { firingOf } from '../../kit/model/exercise.ts';

/** Of a list that a changed constant makes as long as the suite. */
const MOST_NAMED = 5;
const MOST_CUT_SHORT = 20;
const MOST_DIFFS = 3;
const MOST_DIFF_LINES = 24;

/** The first few lines, and how many are left out. */
export function firstFew(lines: string[], what = 'more', most = MOST_NAMED): string[] {
  return lines.length <= most + 1 ? lines : [...lines.slice(0, most), `… and ${lines.length - most} ${what}`];
}

export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => indent(line, 2))] : [];
}

/** One golden's diff in full; of several, the start of each; of many, the start of one and some names. */
export function diffLines(different: Recording[]): string[] {
  const isFew = different.length <= MOST_DIFFS;
  const diffs = different.slice(0, isFew ? MOST_DIFFS : 1).map(({ diff }) => (diff?.() ?? '').trimEnd().split('\n'));
  const shown = diffs.flatMap((lines) =>
    different.length > 1 ? firstFew(lines, 'more lines', MOST_DIFF_LINES) : lines,
  );
  const others = different.slice(diffs.length).map(({ path }) => path);
  return [...shown, ...section(`${count(others.length, 'other golden')} would show a diff too:`, firstFew(others))];
}

/** A line a scenario. */
export function acceptedLines(accepted: Map<string, Acceptance>): string[] {
  const values = [...accepted.values()].flatMap(({ changes }) => changes).length;
  const lines = [...accepted].map(([path, { changes }]) => {
    const told = changes.map(({ key, before, after, actual }) =>
      'fact' in actual ? `${key} ${shown(before)} -> ${shown(after)}` : key,
    );
    return `${path}: ${told.join(', ')}${changes.some(({ hasComment }) => hasComment) ? ' (check its comment)' : ''}`;
  });
  return section(`Rewrote ${count(values, 'expected value')} in ${count(accepted.size, 'scenario')}:`, lines);
}

/** The scenarios that a change of the rules has left testing less than they say. Only a person can redraw them. */
export function weakenedLines(loaded: LoadedScenario[], shortfalls: Shortfall[]): string[] {
  const idle = loaded.flatMap((one) => {
    const reason = whyIdle(one);
    return reason ? [`${one.scenario.path}: ${reason}`] : [];
  });
  const cutShort = shortfalls.flatMap(({ unmet }) =>
    unmet.filter(({ path, standing }) => path[0] !== 'expect' && standing === 'outdated'),
  );
  return [
    ...section('These no longer exercise their rule, so redraw or delete them:', idle),
    ...section(
      'These now end before their input does, and the rest of it is not played:',
      firstFew(
        cutShort.map(({ message }) => message),
        'more',
        MOST_CUT_SHORT,
      ),
    ),
  ];
}

/** Of the scenarios whose goldens change, those that were written for what a rule used to say. */
export function retitlingLines(changed: LoadedScenario[]): string[] {
  const lines = changed.flatMap(({ scenario: { path, title, rules, script }, assignment: { game, settings } }) => {
    const own = game.model?.(settings).ownRules;
    return rules.some((rule) => own?.restated.includes(rule)) && own?.changes(script) ? `${path}: ${title}` : [];
  });
  return section(
    'These are about a rule that has changed. Students see their titles, so reword any that is untrue:',
    lines,
  );
}

/** What is amiss with a course's own rules, going by its whole suite. */
export function ownRuleWarnings(course: Assignment, loaded: LoadedScenario[]): string[] {
  const own = course.game.model?.(course.settings).ownRules;
  if (!own || !hasOwnGame(course)) return [];
  const games = [...loaded.map(({ scenario }) => scenario), ...generatedScenarios(course)].map(({ script }) => script);
  const advice = 'Mend the hook, or add a scenario in which it does. Until then, what it might change is left pending.';
  return [...own.idleIn(games).map(({ says }) => `${says}. ${advice}`), ...own.contradictionsIn(games)];
}

function whyIdle({ scenario, assignment }: LoadedScenario): string | undefined {
  const { game, settings } = assignment;
  const model = game.model?.(settings);
  if (!model) return undefined;
  const usual = once(() => underDefaults(scenario.path, assignment));
  if (!scenario.scored)
    return usual()?.scenario.scored ? `it costs nothing now, since ${listed(scenario.warnings)}` : undefined;
  const wasActive = (rule: string): boolean => {
    const before = usual();
    return (
      before !== undefined &&
      firingOf(game.model?.(before.settings) ?? model, before.scenario.script, rule) === 'active'
    );
  };
  const idle = scenario.rules.filter((rule) => {
    const firing = model.rules.includes(rule) ? firingOf(model, scenario.script, rule) : 'active';
    return firing === undefined || (firing === 'passive' && wasActive(rule));
  });
  return idle.length > 0 ? `${listed(idle)} never takes effect` : undefined;
}

function shown(value: unknown): string {
  return Array.isArray(value) ? `[${value.join(', ')}]` : String(value);
}
