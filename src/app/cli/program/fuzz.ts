import { EXIT, UsageError } from '../../../api/errors.ts';
import type { Check } from '../../../api/findings.ts';
import { visible } from '../../../api/visible.ts';
import { count, indent, shellWord } from '../../../api/words.ts';
import { PART } from '../../../games/program/examine.ts';
import { type Finding, fuzz } from '../../../games/program/fuzz/fuzz.ts';
import { inputsFor } from '../../../games/program/fuzz/oracle.ts';
import { folderArgument } from '../../games/assignments.ts';
import { loadSuite } from '../../games/scenarios.ts';
import type { Target, TargetOptions } from '../../pipeline/target.ts';
import { openModel, type ProgramAssignment } from '../../program/model.ts';
import { offer, probing } from '../../program/probing.ts';
import { renderFailure } from '../../report/failure.ts';
import { toJson } from '../../report/json.ts';
import { coloursFor, print, withStatus } from '../terminal.ts';

interface FuzzOptions extends TargetOptions {
  seed: number;
  games?: number;
  save?: string;
  format: 'text' | 'json';
}

interface Result {
  rule: null;
  explanation: string;
  doubt: string | undefined;
  scenario: string | null;
  saved: string | null;
  check: Check;
}

const TITLE = 'An input that fuzz found';
const WITHHELD = 'The program fails on an input that may give away a hidden scenario, so it is not shown.';
const WITHHELD_DOUBT = 'the scenarios do not show that it matters';

export async function fuzzProgram(target: Target, assignment: ProgramAssignment, options: FuzzOptions): Promise<void> {
  const model = await openModel(assignment, { ...options, allow: undefined });
  const work = { assignment, submission: await target.open(), launcher: await target.start() };
  const { seed, games = inputsFor(model, work) } = options;
  const { played, dropped, findings } = await withStatus(`Trying ${count(games, 'input')} on ${target.name}…`, () =>
    probing(model, loadSuite(assignment), (oracle) => fuzz(work, oracle, { seed, games })),
  );
  if (played === 0)
    throw new UsageError('the model misbehaved on every input that was tried; look for a variable that it never sets');

  const results = findings.map((finding, index): Result => {
    const { hidden, failure } = finding;
    const doubt = finding.doubt && hidden ? WITHHELD_DOUBT : finding.doubt;
    const id = `fuzz-${index + 1}`;
    const { scenario, saved } = offer({ ...finding, title: TITLE }, 'fuzz', options.save, model, assignment);
    const course = shellWord(folderArgument(assignment.folder));
    const replay = saved ? `grade show ${shellWord(saved)} --assignment ${course}` : undefined;
    const { verdict, message, evidence } = hidden ? withheld(finding) : failure;
    const check = { id, title: TITLE, rules: [], part: PART, scored: true, hidden, verdict, message };
    const shown = hidden ? null : scenario;
    return {
      rule: null,
      explanation: message,
      doubt,
      scenario: shown,
      saved,
      check: { ...check, evidence: { ...evidence, replay } },
    };
  });
  const [sure, doubtful] = [results.filter(({ doubt }) => !doubt), results.filter(({ doubt }) => doubt)];
  if (options.format === 'json')
    print(
      toJson({
        formatVersion: 1,
        assignment: assignment.game.name,
        seed,
        games: played,
        dropped,
        findings: sure,
        doubtful,
      }),
    );
  else {
    const heading = [
      `${sure.length > 0 ? count(sure.length, 'kind of failure', 'kinds of failure') : 'No fault'} in ${count(played, 'input')} (seed ${seed}).`,
      ...(dropped > 0 ? [`Dropped ${dropped} more, which the model itself does not handle.`] : []),
    ];
    print([heading.join(' '), ...[...sure, ...doubtful].map(renderResult)].join('\n\n'));
  }
  if (sure.length > 0) process.exitCode = EXIT.fellShort;
}

function withheld({ failure: { verdict } }: Finding): Finding['failure'] {
  return { verdict, message: WITHHELD, evidence: {} };
}

function renderResult({ check, explanation, doubt, scenario, saved }: Result): string {
  return [
    ...(doubt ? [visible(`This differs from the model, but may be no fault, since ${doubt}:`)] : []),
    renderFailure(check, explanation, coloursFor()),
    ...(scenario && !saved ? [indent(visible(scenario.trimEnd()), 4)] : []),
    ...(check.hidden && !saved ? ['  --save writes it as a hidden scenario.'] : []),
  ].join('\n\n');
}
