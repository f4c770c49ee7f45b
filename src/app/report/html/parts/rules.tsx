import type { VNode } from 'preact';
import { visible } from '../../../../api/visible.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';

const STANDINGS = {
  earned: ['good', '✓ earned'],
  waived: ['good', '✓ waived'],
  broken: ['bad', '✗ broken'],
  unseen: ['bad', '✗ never seen'],
  pending: ['wait', '? pending'],
};

const SCENARIO_STANDINGS = { ...STANDINGS, earned: ['good', '✓ passed'], broken: ['bad', '✗ failed'] };

export function Rules({ report: { rules, checks, waived = [], scenariosAreRules } }: { report: Report }): VNode | null {
  if (checks.length === 0) return null;
  const [noun, words] = scenariosAreRules ? ['Scenario', 'Title'] : ['Rule', 'Statement'];
  const standings = scenariosAreRules ? SCENARIO_STANDINGS : STANDINGS;
  return (
    <>
      <h2>Every {noun.toLowerCase()}</h2>
      <table id="rules" class="stacked">
        <tbody>
          <tr>
            <th>{noun}</th>
            <th>Part</th>
            <th class="number">Points</th>
            <th>Result</th>
            <th class="prose">{words}</th>
          </tr>
          {rules.map(({ id, part, points, maxPoints, standing, statement }) => {
            const [tone, word] = standings[standing === 'earned' && waived.includes(id) ? 'waived' : standing];
            return (
              <tr>
                <td class="tight">{visible(id)}</td>
                <td class="tight">{visible(part)}</td>
                <td class="number">{`${points}/${maxPoints}`}</td>
                <td class={`tight ${tone}`}>{word}</td>
                <td class="prose">{visible(statement)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}
