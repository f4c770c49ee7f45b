import { basename } from 'node:path';
import { uniqBy } from 'es-toolkit';
import type { Examination } from '../../api/examination.ts';
import { type Cause, type Check, type Findings, isFailure, wayOfFailing } from '../../api/findings.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { SourceLine } from '../../api/source.ts';
import { shellWord } from '../../api/words.ts';
import { failureOf } from './compare/judge.ts';
import { dialogueOf, outcomeOf } from './dialogue.ts';
import { withRunnable } from './running/prepare.ts';
import type { Run, Runnable } from './running/runnable.ts';
import type { Script } from './script.ts';
import type { Settings } from './settings.ts';

export const PART = 'Tests';

/** As many as a report shows in full. */
const MOST_WAYS_LOCATED = 3;

interface Judged extends Check {
  script: Script;
}

export function examine(examination: Examination<Script, Settings>): Promise<Findings> {
  // Among the others, a hidden scenario's place would tell how its name sorts.
  const scenarios = examination.scenarios.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
  return withRunnable(examination, async (runnable) => {
    const runs = await runnable.run(scenarios.map(({ script }) => script));
    const judged = scenarios.map((scenario, index) => judge(scenario, runs[index] as Run, examination));
    // A file that was handed in may be data that the program needs, or only what a trial run left behind.
    for (const [index, scenario] of runnable.hasData ? scenarios.entries() : []) {
      if (!isFailure(judged[index] as Judged)) continue;
      const [run] = await runnable.run([{ ...scenario.script }], { withoutData: true });
      const again = judge(scenario, run as Run, examination);
      if (again.verdict === 'passed') judged[index] = again;
    }
    const scored = judged.filter((check) => check.scored);
    const lines = await suspectLinesOf(scored, runnable);
    return {
      checks: judged.map(({ script, ...check }) => check),
      causes: scored.filter(isFailure).flatMap((check) => causesOf(check, lines.get(check))),
      coverage: scored.flatMap(({ rules }) => rules.map((id) => ({ id, part: PART, seen: true }))),
      deductions: [],
      notes: runnable.notes,
      review: [],
      warnings: runnable.warnings,
      provenance: runnable.provenance,
    };
  });
}

function judge(scenario: Scenario<Script>, run: Run, examination: Examination<Script, Settings>): Judged {
  const { id, title, rules, scored, hidden, golden, script } = scenario;
  if (!golden) throw new Error(`${id} has no golden`);
  const { settings, limits } = examination.assignment;
  const setting = { script, dialogue: dialogueOf(golden.transcript) };
  const failure = failureOf(outcomeOf(golden.transcript), run, settings, limits.run, setting);
  const check = { id, title, rules, part: PART, scored, hidden, script };
  if (!failure) return { ...check, verdict: 'passed', message: '', evidence: {} };
  return { ...check, ...failure, evidence: { ...failure.evidence, replay: showCommandOf(scenario, examination) } };
}

/** Where the report is read, the course's folder is the student's kit. */
function showCommandOf(scenario: Scenario<Script>, examination: Examination<Script, Settings>): string {
  if (!examination.isHandedBack) return examination.showCommand(scenario);
  const kit = `./${basename(examination.assignment.folder)}`;
  return `grade show ${shellWord(scenario.id)} --assignment ${shellWord(kit)}`;
}

/** For the first scenario of each way of failing. Lines that a student is shown owe nothing to a hidden scenario. */
async function suspectLinesOf(checks: Judged[], runnable: Runnable): Promise<Map<Judged, SourceLine[]>> {
  const lines = new Map<Judged, SourceLine[]>();
  for (const first of uniqBy(checks.filter(isFailure), wayOfFailing).slice(0, MOST_WAYS_LOCATED)) {
    const others = checks.filter((check) => check !== first && (first.hidden || !check.hidden));
    const passed = others.filter(({ verdict }) => verdict === 'passed').map(({ script }) => script);
    const alsoFailed = others.filter(isFailure).map(({ script }) => script);
    lines.set(first, await runnable.suspectLines(first.script, passed, alsoFailed, first.evidence.difference?.actual));
  }
  return lines;
}

function causesOf({ id, rules, message }: Check, lines: SourceLine[] = []): Cause[] {
  return rules.map((rule) => ({ rule, explanation: message, check: id, ...(lines.length > 0 && { lines }) }));
}
