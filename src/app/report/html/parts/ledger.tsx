import type { VNode } from 'preact';
import { visible } from '../../../../api/visible.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';
import { anchorOf, revealFailure } from './anchor.ts';
import { type Entry, entriesOf } from './ledger-entries.ts';
import { awaitedMarksOf, possibleOf, signed } from './points.ts';

/** From the most that the machine awards to the total, a line for each step. */
export function Ledger({ report }: { report: Report }): VNode | null {
  if (report.score === null) return null;
  return (
    <>
      <h2>Where the points went</h2>
      <table id="ledger" class="stacked">
        <tbody>
          <tr>
            <td class="number">{report.maxScore}</td>
            <td class="tight">possible</td>
            <td class="prose">{report.manual.length > 0 && 'From the automatic checks.'}</td>
          </tr>
          {entriesOf(report).map((entry) => (
            <EntryRow {...entry} />
          ))}
          <tr>
            <th class="number">{report.total}</th>
            <th colSpan={2}>
              {awaitedMarksOf(report).length > 0 ? 'total so far' : 'total'}, out of {possibleOf(report)}
            </th>
          </tr>
        </tbody>
      </table>
    </>
  );
}

function EntryRow({ points, name, explanation, check, isItem }: Entry): VNode {
  return (
    <tr class={isItem ? 'item' : undefined}>
      <td class="number">{points !== null && signed(points)}</td>
      <td class="tight">{check === undefined ? visible(name) : <FailureLink check={check} text={name} />}</td>
      <td class="lines prose">{visible(explanation)}</td>
    </tr>
  );
}

function FailureLink({ check, text }: { check: string; text: string }): VNode {
  const reveal = (event: Event): void => {
    event.preventDefault();
    revealFailure(check);
  };
  return (
    <a href={`#${anchorOf(check)}`} onClick={reveal}>
      {visible(text)}
    </a>
  );
}
