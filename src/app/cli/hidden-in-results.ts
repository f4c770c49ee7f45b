// What a student's name for a hidden scenario means, by the stored reports that their pages were made from.

import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { type Check, isFailure } from '../../api/findings.ts';
import type { Scenario } from '../../api/scenario.ts';
import { listed, shellWord } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { aliasesByCheck } from '../../core/marking/redact.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { readIfThere } from '../../host/files.ts';
import { type Ledger, openLedger } from '../classroom/ledger/ledger.ts';
import { isReport } from '../classroom/ledger/migrate.ts';
import type { StudentRecord } from '../classroom/ledger/record.ts';
import { jsonIn } from '../classroom/ledger/sealed.ts';
import type { Store } from '../classroom/ledger/store.ts';
import { Directory } from '../classroom/marks/directory.ts';
import { folderArgument, loadAssignment } from '../games/assignments.ts';
import { makePlan } from '../pipeline/plan.ts';
import { renderFailure } from '../report/failure.ts';
import { NO_COLOURS } from '../report/test-cases.ts';
import { refuseSeveral } from './hidden-in-suite.ts';

export interface Lookup {
  assignment: Assignment;
  /** Missing once the suite has changed, since the file may no longer be what was graded. */
  scenario?: Scenario;
  remark: string;
}

interface Meaning {
  record: StudentRecord;
  /** The hash of the suite that the report was made with. */
  suite: unknown;
  check: Check;
}

/** Without a student, all who were given the name must have been given it for one scenario. */
export async function hiddenInResults(
  name: string,
  folder: string,
  options: { student?: string; assignment?: string },
): Promise<Lookup> {
  if (!existsSync(join(folder, 'records'))) throw new UsageError(`${folder}: no results of "grade class" there`);
  const ledger = openLedger(folder);
  const { store } = ledger;
  const student = options.student === undefined ? undefined : studentNamed(options.student, store);
  const meanings = (student ? [student] : store.records).flatMap((record): Meaning[] => {
    const report = store.readReport(record);
    const checks = report ? checksCalled(name, report) : [];
    refuseSeveral(name, checks);
    const check = checks.find(isFailure) ?? checks[0];
    return check ? [{ record, suite: report?.provenance.suite, check }] : [];
  });
  const [first] = meanings;
  if (!first)
    throw new UsageError(student ? `${student.name}'s report has no ${name}` : `no report in ${folder} has ${name}`);
  refuseDisagreement(name, meanings);

  const id = scenarioIdOf(first.check);
  const { assignment, scenarios, hash } = await makePlan(assignmentOf(ledger, options.assignment));
  const isAsGraded = meanings.every(({ suite }) => suite === hash);
  const course = shellWord(assignment.isBuiltIn ? assignment.gameName : folderArgument(assignment.folder));
  const paragraphs = [
    `${student ? `For ${student.name}` : 'For everyone in these results who was given it'}, ${name} is ${id}.`,
    ...formerMeanings(name, id, student ?? first.record, store),
    ...(student && isFailure(first.check) ? [renderFailure(first.check, '', NO_COLOURS)] : []),
    ...(isAsGraded
      ? []
      : [
          `That grade was not made with the whole suite as it is today, so the scenario may have changed. For today's: grade show ${shellWord(id)} --assignment ${course}`,
        ]),
  ];
  const scenario = isAsGraded ? scenarios.find((one) => one.id === first.check.id || one.id === id) : undefined;
  return { assignment, scenario, remark: paragraphs.join('\n\n') };
}

/** A scenario that is not hidden may have such a name of its own, and the student saw that too. */
function checksCalled(name: string, report: Report): Check[] {
  const aliases = aliasesByCheck(report);
  return report.checks.filter(
    (check) => (aliases.get(check) ?? check.id) === name || (check.hidden && check.rules.includes(name)),
  );
}

/** A scenario that shows a second fault has a further check, whose id goes on with that rule. */
function scenarioIdOf({ id, rules }: Check): string {
  const [, scenario = id, rule = ''] = /^(.*)#([\w-]+)\+*$/.exec(id) ?? [];
  return rules.includes(rule) ? scenario : id;
}

function refuseDisagreement(name: string, meanings: Meaning[]): void {
  const byScenario = [...group(meanings, ({ check }) => scenarioIdOf(check))];
  if (byScenario.length < 2) return;
  const examples = byScenario.slice(0, 2).map(([id, [one]]) => `${id} for ${one?.record.name}`);
  throw new UsageError(`${name} differs from student to student: it is ${listed(examples)}. Add --student <name>.`);
}

/** Earlier reports are kept, and an appeal may well quote a page that was made from one. */
function formerMeanings(name: string, id: string, { slug, inputs, name: who }: StudentRecord, store: Store): string[] {
  if (!inputs) return [];
  const present = store.reportPath(slug, inputs);
  const ids = readdirSync(dirname(present))
    .filter((file) => file.startsWith(`${slug}.`) && file.endsWith('.report.json') && file !== basename(present))
    .map((file) => jsonIn(readIfThere(join(dirname(present), file))))
    .flatMap((report) => (isReport(report) ? checksCalled(name, report).map(scenarioIdOf) : []))
    .filter((other) => other !== id);
  return ids.length > 0 ? [`Before ${who} was last graded, it stood for ${listed(uniq(ids), 'or')}.`] : [];
}

function studentNamed(name: string, { records }: Store): StudentRecord {
  const found = new Directory(records).find(name, '');
  const record = 'slug' in found && records.find(({ slug }) => slug === found.slug);
  if (!record) throw new UsageError('why' in found ? found.why : `"${name}" is not in this class`);
  return record;
}

function assignmentOf({ settings: { assignment }, folder }: Ledger, stated: string | undefined): Assignment {
  const named = stated ?? (assignment?.folder === undefined ? assignment?.game : resolve(assignment.folder));
  if (named === undefined) throw new UsageError(`${folder} does not say how it was graded; add --assignment`);
  return loadAssignment(named);
}
