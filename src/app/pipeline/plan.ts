import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Examination } from '../../api/examination.ts';
import type { Scenario } from '../../api/scenario.ts';
import { type Assignment, waivesScenarios, withWaivedScenarios } from '../../core/assignment.ts';
import { generatedScenarios } from '../../core/scenario/generated.ts';
import { goldenPathOf } from '../../core/scenario/golden.ts';
import { withOwnRules } from '../../core/scenario/own-rules.ts';
import { filtered, isScenarioFile, type Selection } from '../../core/scenario/suite.ts';
import { MOST_YAML_BYTES } from '../../core/yaml-file.ts';
import { cachedBytes } from '../../host/cache.ts';
import { findFiles } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { loadSuite } from '../games/scenarios.ts';

/** All that grading needs besides the submission. One plan serves a whole class. */
export interface Plan {
  assignment: Assignment;
  scenarios: Scenario[];
  /** The scenarios before the filter. All their goldens say where the course departs from the reference. */
  suite?: Scenario[];
  isPartial: boolean;
  /** Also work out what only staff are told. */
  isForStaff?: boolean;
  /** The report will be read on another machine. */
  isHandedBack?: boolean;
  onFailures?: Examination['onFailures'];
  /** Of the scenarios, their goldens, the course's provided files and the code of its own game. */
  hash: string;
}

/** A cached suite may hold hidden scenarios. */
const OWNER_ONLY = 0o600;

export async function makePlan(assignment: Assignment, { cases = [], filter }: Selection = {}): Promise<Plan> {
  const suite = await cachedScenarios(assignment, cases);
  const scenarios = filtered(suite, filter);
  // Under --cases too, what is waived goes by the course's own scenarios.
  const own = cases.length > 0 && waivesScenarios(assignment) ? await cachedScenarios(assignment, []) : suite;
  const facts = scenarios.map(({ id, hash, rules, scored, hidden, golden, points }) => [
    id,
    hash,
    rules,
    scored,
    hidden,
    golden,
    ...(points === undefined ? [] : [points]),
  ]);
  return {
    assignment: withOwnRules(withWaivedScenarios(assignment, own), scenarios),
    scenarios,
    suite,
    isPartial: cases.length > 0 || Boolean(filter),
    hash: hashOf(
      JSON.stringify(facts),
      ...assignment.provided.map((path) => readFileSync(path)),
      ...codeOf(assignment),
    ),
  };
}

function codeOf({ gameFiles }: Assignment): (string | Uint8Array)[] {
  return Object.entries(gameFiles).flat();
}

function allScenarios(assignment: Assignment, cases: string[]): Scenario[] {
  const generated = cases.length > 0 ? [] : generatedScenarios(assignment);
  return [...loadSuite(assignment, { cases }), ...generated];
}

/** Parsing and checking a suite takes longer than playing it, so the result is kept under a hash of every file in it. */
async function cachedScenarios(assignment: Assignment, cases: string[]): Promise<Scenario[]> {
  const files = (cases.length > 0 ? cases : [assignment.folder]).flatMap((path) => findFiles(path, isScenarioFile));
  const contents = files.flatMap((path) => [path, fingerprintOf(path), fingerprintOf(goldenPathOf(path))]);
  const { size, mtimeMs } = statSync(fileURLToPath(import.meta.url));
  const key = hashOf(
    `${size} ${mtimeMs}`,
    assignment.folder,
    assignment.hash,
    ...codeOf(assignment),
    ...cases.map((path) => resolve(path)),
    ...contents,
  );
  const suite = await cachedBytes(
    `${key}-suite.json`,
    async () => JSON.stringify(allScenarios(assignment, cases)),
    OWNER_ONLY,
  );
  return JSON.parse(suite.toString());
}

function fingerprintOf(path: string): Buffer | string {
  const facts = statSync(path, { throwIfNoEntry: false });
  if (!facts) return 'none';
  return facts.isFile() && facts.size <= MOST_YAML_BYTES ? readFileSync(path) : `${facts.size} ${facts.mtimeMs}`;
}
