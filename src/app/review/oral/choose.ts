import { sumBy } from 'es-toolkit';
import type { Submission } from '../../../api/submission.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { hashOf } from '../../../host/hash.ts';
import type { Plan } from '../../pipeline/plan.ts';
import { episodesOf } from './episodes.ts';
import { codeQuestions } from './from-code.ts';
import { failureQuestions } from './from-failures.ts';
import { passagesOf } from './passages.ts';
import type { Exhibit, Luck, OralQuestion } from './question.ts';

export interface Candidate {
  /** The staff's, with hidden scenarios. Its `submission` is the student's name. */
  report: Report;
  submission: Submission | undefined;
  plan: Plan;
}

const [FEWEST, MOST, MOST_FAILURES] = [3, 5, 3];
/** In lines of code, measured in Chromium on Letter paper, which is shorter than A4. */
const PAGE_HEIGHT = 64;
/** The shortest question that quotes code, for which failures must leave room. */
const ROOM_FOR_CODE = 14;
const LETTERS_IN_LINE = 105;

/** Three to five, as many as fit a page: from the student's failures, then from their code. */
export async function chooseQuestions({ report, submission, plan }: Candidate): Promise<OralQuestion[]> {
  const luck: Luck = (key) => Number.parseInt(hashOf(report.submission, key).slice(0, 8), 16) / 2 ** 32;
  const episodes = episodesOf(plan);
  const chosen: OralQuestion[] = [];
  const taken = new Set<string>();
  for (const question of failureQuestions(report, episodes, luck)) {
    if (chosen.length === MOST_FAILURES) break;
    if (chosen.length > 0 && heightOf([...chosen, question]) > PAGE_HEIGHT - ROOM_FOR_CODE) continue;
    chosen.push(question);
    for (const topic of question.topics) taken.add(topic);
  }
  const left = episodes.filter(({ scenario, rules }) => ![scenario.id, ...rules].some((topic) => taken.has(topic)));
  const failures = chosen.length;
  for (const question of codeQuestions(report, left, await passagesOf(submission, plan.assignment), luck)) {
    const isEnough = chosen.length >= FEWEST && chosen.length > failures;
    if (isEnough && (chosen.length === MOST || question.isLastResort || heightOf([...chosen, question]) > PAGE_HEIGHT))
      break;
    chosen.push(question);
  }
  return chosen;
}

/** Of the student's page or the examiner's, whichever is longer. An estimate. */
function heightOf(questions: OralQuestion[]): number {
  const prose = (texts: string[], width: number): number =>
    sumBy(texts, (text) => 1.2 * Math.ceil(text.length / width));
  const tallest = (exhibits: Exhibit[]): number => Math.max(0, ...exhibits.map(linesIn));
  const asked = sumBy(
    questions,
    ({ asked: { facts, asks, exhibits, legend } }) =>
      1.5 + prose([facts.join(' '), ...asks], LETTERS_IN_LINE) + tallest(exhibits) + (legend ? 1.2 : 0),
  );
  const answers = sumBy(questions, ({ answer: { exhibits, notes } }) => {
    const texts = notes.flatMap(({ label, text }) => `${label}: ${text}`.split('\n'));
    return 3.7 + Math.max(tallest(exhibits), prose(texts, LETTERS_IN_LINE / (1 + exhibits.length / 2 + 0.5)));
  });
  return Math.max(asked, answers);
}

/** With its caption. */
function linesIn(exhibit: Exhibit): number {
  if (exhibit.kind === 'board') return 1.3 * (exhibit.frame.rows.length + 2) + 1.2;
  if (exhibit.kind === 'code') return exhibit.quote.lines.length + 2;
  if (exhibit.kind === 'text') return exhibit.text.split('\n').length + 2;
  const { context, expected, actual } = exhibit.difference;
  return context.length + Math.max(expected.next.length, actual.next.length) + 6;
}
