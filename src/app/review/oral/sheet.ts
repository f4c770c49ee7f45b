import { h } from 'preact';
import { page } from '../../report/html/page.ts';
import { type Candidate, chooseQuestions } from './choose.ts';
import { OralSheet } from './oral-sheet.tsx';

/** A page of questions for the student, then a page of answers for the examiner. The same student gets the same sheet. */
export async function renderOralSheet(candidate: Candidate): Promise<string> {
  const { title, submission: student } = candidate.report;
  const questions = await chooseQuestions(candidate);
  return page(`${student}: oral on ${title}`, h(OralSheet, { title, student, questions }));
}
