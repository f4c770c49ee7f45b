import { group } from 'd3-array';
import { uniq, uniqBy } from 'es-toolkit';
import type { VNode } from 'preact';
import { count } from '../../../api/words.ts';
import { sentenceOnDeduction } from '../../report/deductions.ts';
import type { ClassProps } from './class-props.ts';
import { type Mention, Names } from './links.tsx';

interface Mistake {
  name: string;
  text: string;
  students: Mention[];
}

const MOST_SHOWN = 20;

export function CommonMistakes({ rows, assignment: { statements } }: ClassProps): VNode {
  const scored = rows.filter(({ score }) => score !== null);
  const causes = scored.flatMap((row) => row.causes.map((cause) => ({ row, ...cause })));
  const faults = [...group(causes, ({ rule }) => rule)].flatMap(([name, own]) =>
    // The explanation of a fault that is not catalogued tells of one student's game, so those go together.
    [...group(own, ({ isKnown, explanation }) => isKnown && explanation).values()].map((alike) => {
      const [first = '', ...others] = uniq(alike.map(({ explanation }) => explanation));
      const text =
        others.length === 0 ? first : `The program breaks this rule, and its page says how. ${statements[name] ?? ''}`;
      return { name, text, students: alike };
    }),
  );
  const charged = scored.flatMap((row) => row.deductions.map(({ reason }) => ({ row, reason })));
  const deductions = [...group(charged, ({ reason }) => reason)].map(([name, students]) => ({
    name,
    text: sentenceOnDeduction(name),
    students,
  }));
  return <Ranking headings={['Rule', 'Mistake']} mistakes={[...faults, ...deductions]} />;
}

/** For a plain program. */
export function FailedScenarios({ rows, assignment: { statements } }: ClassProps): VNode {
  const runs = rows.flatMap((row) => (row.score === null ? [] : (row.wrongRuns ?? []).map((run) => ({ row, ...run }))));
  const mistakes = [...group(runs, ({ rule }) => rule)].map(([rule, students]) => ({
    name: students[0]?.check ?? rule,
    text: statements[rule] ?? '',
    students,
  }));
  return <Ranking headings={['Scenario', 'Title']} mistakes={mistakes} />;
}

function Ranking({ headings: [noun, words], mistakes }: { headings: [string, string]; mistakes: Mistake[] }): VNode {
  if (mistakes.length === 0) return <p>None.</p>;
  const ranked = mistakes
    .map((mistake) => ({ ...mistake, students: uniqBy(mistake.students, ({ row }) => row) }))
    .sort((a, b) => b.students.length - a.students.length);
  return (
    <>
      <table id="mistakes" class="stacked">
        <tbody>
          <tr>
            <th class="number">Students</th>
            <th>{noun}</th>
            <th class="prose">{words}</th>
          </tr>
          {ranked.slice(0, MOST_SHOWN).map(({ name, text, students }) => (
            <tr>
              <td class="number">{students.length}</td>
              <td class="tight">{name}</td>
              <td class="prose">
                {text}
                <Names students={students} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {ranked.length > MOST_SHOWN && (
        <p class="soft">And {count(ranked.length - MOST_SHOWN, 'other')}, none of them more common.</p>
      )}
    </>
  );
}
