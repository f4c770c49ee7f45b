import { minBy, uniq } from 'es-toolkit';
import type { RuleId, Script } from '../../../../reference/maze/index.ts';
import { verdictOf } from '../../../api/ending.ts';
import type { Examination } from '../../../api/examination.ts';
import { type Check, type Evidence, wholeCheck } from '../../../api/findings.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { count, shellWord } from '../../../api/words.ts';
import { plainText } from '../../../kit/console/screen/lines.ts';
import { partOf, statementOf } from '../rules.ts';
import type { Settings } from '../settings.ts';
import { isProvenCrashOrLimit, type Observation, type Trace } from './observation.ts';

export interface CheckContext {
  examination: Examination<Script, Settings>;
  observations: Observation[];
  /** The start-up answers. */
  answers: string[];
  /** What to say of a rule that was never seen. */
  whyUnseen: string;
}

const SCREEN_LINES = 28;
const REPLAY_FILE = 'maze-replay.yaml';

/** A rule as it held in all the games played. */
export function ruleCheck(rule: RuleId, context: CheckContext): Check {
  const own = context.observations.filter((observation) => observation.rule === rule);
  const title = statementOf(rule, context.examination.assignment.settings.constants);
  return wholeCheck({ id: rule, title, rules: [rule], part: partOf(rule), ...decideVerdict(own, own, context) });
}

/** A rule as it held along one scenario's seed and inputs. */
export function scenarioCheck(
  { id, title, script, scored, hidden }: Scenario<Script>,
  rule: string,
  context: CheckContext,
): Check {
  const all = context.observations.filter((observation) => observation.rule === rule);
  const words = script.inputs;
  const isAlong = (trace: Trace | undefined): boolean =>
    trace?.seed === script.seed &&
    trace.inputs.length <= words.length &&
    trace.inputs.every((input, index) => isSameInput(input, words[index], trace, index));
  const whyUnseen = 'These inputs did not bring the rule about on the board that this game makes from the seed.';
  const verdict = decideVerdict(
    all.filter(({ trace }) => isAlong(trace)),
    all,
    { ...context, whyUnseen },
  );
  return wholeCheck({ id, title, rules: [rule], part: partOf(rule), scored, hidden, ...verdict });
}

function isSameInput(typed: string, written: string | undefined, { directions }: Trace, index: number): boolean {
  return typed === written || directions?.[index] === written?.toLowerCase();
}

/** One odd screen may have been misread, so a fault has to be seen in two places unless it is conclusive. */
function decideVerdict(
  own: Observation[],
  all: Observation[],
  context: CheckContext,
): Pick<Check, 'verdict' | 'message' | 'evidence'> {
  const faults = all.filter(({ kind }) => kind === 'fault');
  const shown = minBy(
    own.filter(({ kind }) => kind === 'fault'),
    ({ trace }) => trace?.inputs.length ?? 0,
  );
  if (shown) {
    const places = uniq(faults.map(({ trace }) => `${trace?.seed} ${trace?.inputs}`)).length;
    const evidence = evidenceOf(shown, context);
    if (places < 2 && !shown.isConclusive) {
      return {
        verdict: 'undetermined',
        message: `Seen only once, with seed ${shown.trace?.seed}: ${shown.message}`,
        evidence,
      };
    }
    const ending = shown.trace?.ending;
    const showsInVerdict = isProvenCrashOrLimit(ending) && (shown.rule === 'keeps-running' || ending.kind === 'limit');
    return { verdict: showsInVerdict ? verdictOf(ending) : 'failed', message: shown.message, evidence };
  }
  const passes = own.filter(({ kind }) => kind === 'pass');
  if (passes[0])
    return {
      verdict: 'passed',
      message: passes[0].message || (passes[0].trace ? `Held ${count(passes.length, 'time')}.` : ''),
      evidence: {},
    };
  return {
    verdict: 'undetermined',
    message: own[0]?.message ?? context.whyUnseen,
    evidence: own[0]?.trace ? evidenceOf(own[0], context) : {},
  };
}

function evidenceOf({ rule, trace }: Observation, { examination, answers }: CheckContext): Evidence {
  const replay = replayCommand(rule, trace, examination);
  if (!trace) return { replay };
  const { seed, inputs, before, after } = trace;
  const screens = { before: before && lastScreen(before), after: after && lastScreen(after) };
  return { turn: inputs.length, seed, inputs, ...(answers.length > 0 && { setup: answers }), screens, replay };
}

function lastScreen(output: string): string {
  const lines = plainText(output)
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+/, '')
    .trimEnd()
    .split('\n');
  return lines.slice(-SCREEN_LINES).join('\n');
}

function replayCommand(
  rule: string,
  trace: Trace | undefined,
  { submission, assignment, hints, launcher }: Examination<Script, Settings>,
): string {
  const options = [
    ...['--assignment', assignment.isBuiltIn ? assignment.gameName : assignment.folder],
    ...(hints ? ['--hints', hints.path] : []),
    ...(launcher.isolation === 'off' ? ['--no-sandbox'] : []),
  ];
  const command = ['grade', 'run', submission.name, ...options].map(shellWord).join(' ');
  const scenario = JSON.stringify({
    title: 'Replay',
    rules: [rule],
    seed: trace?.seed ?? 1,
    input: trace?.inputs ?? [],
  });
  return `printf %s ${shellWord(scenario)} > ${REPLAY_FILE} && ${command} --cases ${REPLAY_FILE}`;
}
