// The lists at the end of a report, alike in the terminal and on the page.

import { group } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import { isFailure, type Question } from '../../api/findings.ts';
import { count, listed } from '../../api/words.ts';
import { pendingRulesOf, questionsOf, unaskedRules } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { isWaived } from '../../core/marking/waive.ts';

export interface OpenQuestion {
  text: string;
  screen?: string;
}

const MOST_RULES_NAMED = 4;

/** What a person has to decide, and each reason once. */
export function openQuestionsOf(report: Report): OpenQuestion[] {
  const questions = questionsOf(report);
  const asked = questions.map((question) => ({
    text: [withoutRepeat(question.text, report.problem), stakeOf(question, report)].filter(Boolean).join('\n'),
    screen: question.screen,
  }));
  const unasked = new Set(unaskedRules(report.rules, questions).map(({ id }) => id));
  const open = report.checks.filter(({ scored, verdict, message }) => scored && verdict === 'undetermined' && message);
  const reasons = [...group(open, ({ message }) => message)].flatMap(([message, alike]) => {
    const ids = uniq(alike.flatMap(({ rules }) => rules)).filter((id) => unasked.has(id));
    return ids.length > 0 ? [{ text: `${listed(ids)}: ${message}` }] : [];
  });
  return [...asked, ...reasons];
}

/** The problem is printed first, so the question points back to it. */
function withoutRepeat(text: string, problem: string | null): string {
  const pointer = 'See the problem above.';
  if (!problem) return text;
  return problem.includes(text) ? pointer : text.replace(problem, pointer);
}

function stakeOf(question: Question, { rules }: Report): string {
  const pending = pendingRulesOf(question, rules);
  if (pending.length === 0) return '';
  const ids = uniq(pending.map(({ id }) => id));
  const points = count(sum(pending.map(({ pendingPoints }) => pendingPoints)), 'point depends', 'points depend');
  return `${points} on this (${ids.length <= MOST_RULES_NAMED ? listed(ids) : count(ids.length, 'rule')}).`;
}

export function notesOf({ notes, checks, waived }: Report): string[] {
  const unscored = checks.filter((check) => !check.scored && isFailure(check) && !isWaived(check, { waived }));
  return [...notes, ...unscored.map(({ id, message }) => `Not scored: ${id}. ${message}`)];
}
