// The class page is only ever a string, in which page() draws any control character.
import { median, uniq } from 'es-toolkit';
import type { VNode } from 'preact';
import { count, listed } from '../../../api/words.ts';
import { maxScoreOf } from '../../../core/marking/score.ts';
import { openItemsOf } from '../tables.ts';
import type { ClassProps } from './class-props.ts';
import { Histogram } from './histogram.tsx';
import { CommonMistakes, FailedScenarios } from './mistakes.tsx';
import { Queue } from './queue.tsx';
import { SharedOutput } from './shared-output.tsx';
import { StudentTable } from './student-table.tsx';

export function ClassReport({ rows, assignment }: ClassProps): VNode {
  const scores = rows.flatMap(({ score }) => score ?? []);
  const maxScore = maxScoreOf(assignment.shares);
  const waived = uniq(rows.flatMap((row) => row.waived ?? []));
  const figures = [
    count(rows.length, 'student'),
    scores.length > 0 && `median score ${median(scores)} of ${maxScore}`,
    `${scores.filter((score) => score === maxScore).length} with a full score`,
    `${rows.filter((row) => openItemsOf(row).length > 0).length} waiting for a person`,
  ];
  return (
    <>
      <h1>{assignment.title}</h1>
      <p class="soft">{figures.filter(Boolean).join(' · ')}</p>
      <p>
        To mark, comment and settle what is pending, run <code>grade review</code> on this folder.{' '}
        <a href="similarity.csv">similarity.csv</a> ranks the pairs whose code is most alike.{' '}
        <a href="#everyone">Find a student</a>.
      </p>
      {waived.length > 0 && <p class="notice">Waived, so that everyone has the points: {listed(waived)}.</p>}
      <h2>Scores</h2>
      <p class="soft">Before any marks by hand, adjustments and lateness.</p>
      <Histogram scores={scores} maxScore={maxScore} />
      <h2>Needs a person</h2>
      <Queue rows={rows} assignment={assignment} />
      {assignment.game.recorded ? (
        <>
          <h2>Most failed scenarios</h2>
          <FailedScenarios rows={rows} assignment={assignment} />
          <h2>Shared wrong output</h2>
          <SharedOutput rows={rows} />
        </>
      ) : (
        <>
          <h2>Most common mistakes</h2>
          <CommonMistakes rows={rows} assignment={assignment} />
        </>
      )}
      <h2 id="everyone">Students</h2>
      <StudentTable rows={rows} assignment={assignment} />
    </>
  );
}
