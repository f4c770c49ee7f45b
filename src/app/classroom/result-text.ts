import { join } from 'node:path';
import { ascending } from 'd3-array';
import { EXIT } from '../../api/errors.ts';
import { count, listed, listedUpTo, shellWord } from '../../api/words.ts';
import type { Movement } from './grade-class.ts';
import { GRADEBOOK, GRADES, PAGE } from './ledger/outputs.ts';
import { marksPaths } from './remembered.ts';
import type { ClassResult } from './run-class.ts';
import type { Layout } from './student.ts';
import { openItemsOf, ownItemsOf } from './tables.ts';

const LAYOUT_NAMES: Record<Layout, string> = {
  canvas: 'a Canvas download',
  moodle: 'a Moodle download',
  gradescope: 'a Gradescope export',
  blackboard: 'a Blackboard download',
  plain: 'plain names: a file or folder for each student',
};
const MOST_NAMED = 8;
const HOW_TO_SETTLE =
  'In the marks, "accept" lets a grade stand, "override" replaces it, and "verdicts" decides a pending rule.';

/** What staff are told at the end of a run, a line each. */
export function describeResult(result: ClassResult): string[] {
  const { ledger, settings, download, rows, regraded, present, moved, gradebook } = result;
  const { folder, store } = ledger;
  const kept = download ? store.records.filter((record) => !present.has(record)) : [];
  const held = rows.filter(({ holds }) => holds).map(({ name }) => name);
  const marks = listed(marksPaths(folder, settings), 'or');
  return [
    ...headline(result),
    ...section('Damaged files in the results', store.damage),
    ...section(
      'Files that belong to no student',
      download?.strays.map(({ name, reason }) => `${name}: ${reason}`) ?? [],
    ),
    ...section(
      'Kept from an earlier download',
      kept.map(({ name, slug }) => (regraded.has(slug) ? `${name}, graded again` : name)).sort(ascending),
    ),
    ...section('Totals that changed', moved.toSorted((a, b) => ascending(a.student, b.student)).map(describeMovement)),
    ...section('Notes', notesOn(result)),
    ...section(
      'Waiting for a person',
      rows.flatMap((row) => ownItemsOf(row).map(({ detail }) => `${row.name}: ${detail.replaceAll('\n', ' ')}`)),
    ),
    ...(rows.some((row) => !row.failure && ownItemsOf(row).length > 0) ? [HOW_TO_SETTLE] : []),
    ...(held.length > 0
      ? ['', `Held back by the messages above, with no total (${held.length}): ${someOf(held)}`]
      : []),
    ...(gradebook
      ? ['', `Filled in ${count(gradebook.filled, 'grade')}: ${join(folder, GRADEBOOK)}, under "${gradebook.column}"`]
      : []),
    ...(gradebook?.remarks.map((remark) => `  ${remark}`) ?? []),
    ...(result.isOvertaken
      ? ['', 'Marks were saved during this run, and are not in it, so it left nothing to upload. Run it again.']
      : []),
    ...[result.feedback, result.similarity].flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])),
    '',
    result.isAside
      ? `Open ${join(folder, PAGE)}. This was a partial run, so the results of the whole one are as they were.`
      : `Open ${join(folder, PAGE)}. Grades are in ${join(folder, GRADES)}; enter marks in ${marks} and run this again.`,
    ...(result.isAside ? [] : [`Or mark in the browser: grade review ${shellWord(folder)}`]),
  ];
}

export function exitStatusOf({ rows, objections, download, gradebook, isOvertaken }: ClassResult): number {
  const waiting = rows.filter((row) => openItemsOf(row).length > 0);
  if (waiting.some(({ failure }) => failure)) return EXIT.graderFailed;
  if (objections.some(({ isMistake }) => isMistake)) return EXIT.usage;
  if (waiting.some((row) => row.status === 'not-built' && ownItemsOf(row).length > 0)) return EXIT.fellShort;
  const needsPerson =
    waiting.length + objections.length > 0 ||
    isOvertaken ||
    gradebook?.needsPerson ||
    download?.strays.some(({ mayBeWork }) => mayBeWork);
  return needsPerson ? EXIT.needsPerson : EXIT.passed;
}

export function someOf(names: string[]): string {
  return listedUpTo(MOST_NAMED, names);
}

function headline({ ledger, settings, assignment, download, present, regraded, outdated }: ClassResult): string[] {
  const counted = download ? [...present] : ledger.store.records;
  const graded = counted.filter(({ slug }) => regraded.has(slug)).length;
  const failed = counted.filter(({ failure }) => failure).length;
  const unchanged = counted.filter(
    ({ slug, failure }) => !failure && !regraded.has(slug) && !outdated.has(slug),
  ).length;
  const due = settings.due ? `, due ${settings.due}` : '';
  const layout = download
    ? ` Read as ${LAYOUT_NAMES[download.layout]}${settings.layout ? ', as --layout says' : ''}.`
    : '';
  return [
    `${count(counted.length, 'student')}: ${graded} graded now, ${unchanged} unchanged${failed > 0 ? `, ${failed} where the grader failed` : ''}.`,
    `${assignment.title}${due}.${layout}`,
  ];
}

function notesOn({
  ledger,
  settings,
  assignment,
  rows,
  superseded,
  undated,
  rescaled,
  remarks,
}: ClassResult): string[] {
  const provisional = rows.filter((row) => row.provisional).map(({ name }) => name);
  const hasTimes = ledger.store.records.some(({ handIns }) => handIns.some(({ submitted }) => submitted));
  return [
    ...superseded.map(
      ({ name, current }) => `${name}: this download is older than hand-in ${current + 1}, which still counts.`,
    ),
    ...remarks,
    ...(rescaled.length > 0
      ? [`The maximum has changed, and overrides are not scaled. Check ${someOf(rescaled.toSorted(ascending))}.`]
      : []),
    ...(undated.length > 0 && settings.due && assignment.latePerDay > 0
      ? [`Taken to be on time, since nothing says when their work came: ${someOf(undated.toSorted(ascending))}.`]
      : []),
    ...(provisional.length > 0
      ? [`Provisional, since the compiler is not ${assignment.compiler}: ${someOf(provisional)}.`]
      : []),
    ...(hasTimes && !settings.due && assignment.latePerDay > 0
      ? ['The download says when work came, but without --due nobody is late.']
      : []),
  ];
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? ['', `${title} (${items.length}):`, ...items.map((item) => `  ${item}`)] : [];
}

function describeMovement({ student, from, to, because }: Movement): string {
  return `${student}: ${from} -> ${to ?? 'no score'}, since the ${listed(because) || 'stored report'} changed`;
}
