// Puts each round into words, against what the student was last told.

import type { Colors } from 'picocolors/types.js';
import { messageOf, UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { notesOf } from '../report/remarks.ts';
import { renderText } from '../report/text.ts';
import { differencesBetween } from './differences.ts';
import type { Outcome, Round } from './rounds.ts';
import {
  differenceLines,
  heading,
  notesSection,
  problemSections,
  questionSections,
  scoreLine,
  scoreText,
  standstillLine,
  wrongSections,
} from './text.ts';

const GRADER_FAILED = 'The grader failed. This says nothing about the submission. Save again to try again.';

export class Narrator {
  readonly #colours: Colors;
  readonly #verbose: boolean | undefined;
  /** The last report with a score. */
  #scored: Report | undefined;
  /** The last one of a program that ran. Saves are compared with this. */
  #ran: Report | undefined;
  /** All that the last answer rested on. */
  #state: string | undefined;

  constructor(colours: Colors, verbose?: boolean) {
    this.#colours = colours;
    this.#verbose = verbose;
  }

  /** Nothing if the round is not worth a word. */
  tell({ saved, outcome, isIncidental }: Round, time = new Date()): string | undefined {
    const isFirst = this.#state === undefined;
    const state = outcome ? this.#stateOf(outcome) : this.#state;
    const isSame = state === this.#state;
    this.#state = state;
    if (isSame && isIncidental) return undefined;
    const sections = outcome ? this.#sectionsOf(outcome, isSame, isFirst) : [this.#unchanged()];
    const body = sections.filter(Boolean).join('\n\n').trimEnd();
    return isFirst ? `${body}\n` : `\n${heading(saved, time, this.#colours)}\n${body}\n`;
  }

  #unchanged(): string {
    return `Nothing that is graded has changed${this.#scored ? `: still ${scoreText(this.#scored)}` : ''}.`;
  }

  #stateOf(outcome: Outcome): string {
    if (!outcome.report) return messageOf(outcome.error);
    const { report } = outcome;
    const score = scoreLine(undefined, report, this.#colours);
    const standings = report.rules.map(({ standing }) => standing);
    return JSON.stringify([score, standings, this.#remainder(report, [])]);
  }

  #sectionsOf(outcome: Outcome, isSame: boolean, isFirst: boolean): string[] {
    const { bold } = this.#colours;
    if (!outcome.report) {
      const { error } = outcome;
      const advice = error instanceof UsageError ? 'Grading goes on when that is fixed.' : GRADER_FAILED;
      return [`${bold('No score')}   ${visible(messageOf(error))}\n${advice}`];
    }
    const { report, openingNotes } = outcome;
    if (report.score === null && !isFirst)
      return [`${bold('No score')}   ${GRADER_FAILED}`, ...problemSections(report)];
    const isComparable = this.#scored?.assignment === report.assignment;
    const [scored, ran] = isComparable ? [this.#scored, this.#ran] : [];
    if (report.score !== null) [this.#scored, this.#ran] = [report, hasRun(report) ? report : ran];
    if (!scored) return [renderText(report, this.#colours, this.#verbose)];
    if (!hasRun(report)) return [this.#stopped(report, scored, ran), ...this.#remainder(report, [])];

    const differences = ran ? differencesBetween(ran, report) : [];
    const moved = differenceLines(differences, this.#colours);
    const summary = [
      ...(hasRun(scored) ? [] : [resumedLine(scored, ran)]),
      scoreLine(ran ?? scored, report, this.#colours),
      ...(ran && moved.length === 0 ? [standstillLine(ran, report)] : moved),
    ];
    const broke = differences.flatMap(({ movement, id }) => (movement === 'broke' ? [id] : []));
    // The opening's notes count swap files and the like, which come and go.
    const known = [...openingNotes, ...(ran ? notesOf(ran) : [])];
    const notes = notesOf(report).filter((note) => !known.includes(note));
    const remainder = this.#remainder(report, broke).filter(Boolean);
    if (isSame && remainder.length > 0) summary.push('What is still wrong is as above.');
    return [summary.join('\n'), ...(isSame ? [] : remainder), notesSection(notes, this.#colours)];
  }

  #stopped(report: Report, scored: Report, ran: Report | undefined): string {
    const [now, still] =
      report.problemKind === 'compile'
        ? ['It no longer compiles.', 'It still does not compile.']
        : ['It can no longer be run.', 'It still cannot be run.'];
    const verdict = this.#colours.red(hasRun(scored) ? now : still);
    const last = ran ? ` The last save that ran scored ${scoreText(ran)}.` : '';
    return `${verdict}${last}\n${scoreLine(undefined, report, this.#colours)}`;
  }

  #remainder(report: Report, broke: string[]): string[] {
    return [
      ...problemSections(report),
      ...(hasRun(report) ? wrongSections(report, broke, this.#colours, this.#verbose) : []),
      ...questionSections(report, this.#colours),
    ];
  }
}

function hasRun({ problem, checks }: Report): boolean {
  return !problem || checks.length > 0;
}

function resumedLine({ problemKind }: Report, ran: Report | undefined): string {
  const verb = problemKind === 'compile' ? 'compiles' : 'runs';
  return ran ? `It ${verb} again. Against the last save that ran:` : `It ${verb} now.`;
}
