import { groupBy, memoize, uniq } from 'es-toolkit';
import { EXIT } from '../../../api/errors.ts';
import type { Fix } from '../../../api/source.ts';
import { visible } from '../../../api/visible.ts';
import { count, indent, listed } from '../../../api/words.ts';
import { filtered } from '../../../core/scenario/suite.ts';
import { audit, type Killer } from '../../../games/program/audit/audit.ts';
import { loadSuite } from '../../games/scenarios.ts';
import { openModel, type ProgramAssignment } from '../../program/model.ts';
import { offer, probing } from '../../program/probing.ts';
import { toJson } from '../../report/json.ts';
import { print, withStatus } from '../terminal.ts';

interface AuditOptions {
  cases: string[];
  filter?: string;
  save?: string;
  format: 'text' | 'json';
  sandbox: boolean;
}

interface Survivor extends Fix {
  id: string;
  description: string;
  /**
   * `gap`: an input like the scenarios' catches it. `doubtful`: only one beyond them does. Where none was found,
   * `unreached` if no scenario runs its statement, or else `unproven`.
   */
  standing: 'gap' | 'doubtful' | 'unreached' | 'unproven';
  doubt: string | null;
  scenario: string | null;
  saved: string | null;
}

interface AuditReport {
  scenarios: number;
  mistakes: number;
  survivors: Survivor[];
  untried: string[];
}

/** Students read a scenario's title, so it says nothing of the model's source. */
const TITLE = 'A further case';

export async function auditProgram(assignment: ProgramAssignment, options: AuditOptions): Promise<void> {
  const model = await openModel(assignment, options);
  const suite = filtered(loadSuite(assignment, options), options.filter);
  const { mistakes, untried, scenarios, ...found } = await withStatus('Planting edits in the model…', () =>
    probing(model, suite, async (oracle) => ({ ...(await audit(oracle)), scenarios: oracle.examples.length })),
  );
  const offered = memoize((killer: Killer) =>
    offer({ ...killer, title: TITLE }, 'audit', options.save, model, assignment),
  );
  const survivors = found.survivors.map(
    ({ edit, killer, isUnreached }, index): Survivor => ({
      id: `edit-${index + 1}`,
      description: `${edit.file}:${edit.line}: ${edit.was}  →  ${edit.now}`,
      ...edit,
      standing: killer ? (killer.doubt ? 'doubtful' : 'gap') : isUnreached ? 'unreached' : 'unproven',
      doubt: killer?.doubt ?? null,
      ...(killer ? offered(killer) : { scenario: null, saved: null }),
    }),
  );
  const report = { scenarios, mistakes, survivors, untried };
  print(
    options.format === 'json'
      ? toJson({ formatVersion: 1, assignment: assignment.game.name, ...report })
      : visible(renderAudit(report)),
  );
  if (untried.length > 0 || survivors.some(({ standing }) => standing === 'gap')) process.exitCode = EXIT.fellShort;
}

function renderAudit({ scenarios, mistakes, survivors, untried }: AuditReport): string {
  const { gap = [], doubtful = [], unreached = [], unproven = [] } = groupBy(survivors, ({ standing }) => standing);
  const byInput = (some: Survivor[]): Survivor[][] => Object.values(groupBy(some, ({ scenario }) => String(scenario)));
  const editLines = (some: Survivor[]): string[] => some.map(({ description }) => `  ${description}`);
  const offerLines = (some: Survivor[]): string[] => {
    const { saved, scenario, doubt } = some[0] as Survivor;
    const them = some.length > 1 ? 'them' : 'it';
    return [
      ...editLines(some),
      saved
        ? `  Saved ${doubt ? 'an unscored' : 'a'} scenario that catches ${them}: ${saved}`
        : `  This scenario catches ${them}:\n${indent(String(scenario).trimEnd(), 4)}`,
      ...(saved && doubt ? ['  Read its input. If that is fair, delete its "scored: false" to make it count.'] : []),
    ];
  };
  const caught = `${count(scenarios, 'scenario')} ${scenarios === 1 ? 'catches' : 'catch'} ${mistakes - survivors.length} of ${count(mistakes, 'small edit')} to the model.`;
  const commands = listed(
    untried.map((word) => `"${word}"`),
    'or',
  );
  const sections = [
    [
      `${caught}${survivors.length > 0 ? ` Of the others, ${count(gap.length, 'is a certain gap', 'are certain gaps')}.` : ''}`,
    ],
    untried.length > 0 ? [`No scenario gives ${commands}, which the model knows.`] : [],
    ...byInput(gap).map((some) => ['Missed:', ...offerLines(some)]),
    ...byInput(doubtful).map((some) => [
      `Missed, if the assignment allows this input (${some[0]?.doubt}):`,
      ...offerLines(some),
    ]),
    unreached.length > 0
      ? [
          'No scenario runs these lines, and no input was found that shows an edit there:',
          ...uniq(unreached.map(({ file, line, was }) => `  ${file}:${line}: ${was}`)),
        ]
      : [],
    unproven.length > 0
      ? ['No input was found that tells these from the model; they may change nothing:', ...editLines(unproven)]
      : [],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}
