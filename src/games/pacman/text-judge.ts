import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Script } from '../../../reference/pacman/index.ts';
import type { AssignmentView, Share } from '../../api/assignment.ts';
import { UsageError } from '../../api/errors.ts';
import type { TextJudge } from '../../api/game.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Frame } from '../../api/transcript.ts';
import { packagedFile } from '../../kit/cpp/native.ts';
import { requestText } from '../../kit/model/protocol/wire.ts';
import { fromTranscript } from '../../kit/model/transcripts.ts';
import { withOwnNames } from './kit/files.ts';
import { charLiteral } from './kit/header.ts';
import { type Lab, labOf, replayIn } from './lab.ts';
import { traceOf } from './model/trace.ts';
import { inOwnNames } from './names.ts';
import { GAME_FILE, HEADER_FILE } from './program/choose-files.ts';
import { requestsOf } from './program/observation.ts';
import { NATIVE_FOLDER } from './program/program.ts';
import { HANDOUT_RULE_IDS, partOfRule } from './rules.ts';
import { callText, partOf } from './script.ts';
import type { Settings } from './settings.ts';

const DRIVER = 'text-driver.cpp';

export function textJudge(scenarios: Scenario<Script>[], assignment: AssignmentView<Settings>): TextJudge {
  const scored = scenarios.filter((scenario) => scenario.scored);
  const { settings } = assignment;
  const lab = labOf(settings);
  // A template header beside the driver would be found before the student's own.
  const provided = assignment.provided.filter((path) => basename(path) !== HEADER_FILE);
  return {
    files: {
      [DRIVER]: driverFor(settings),
      ...Object.fromEntries(
        provided.map((path) => [basename(path), withOwnNames({ path, bytes: readFileSync(path) }, settings).bytes]),
      ),
    },
    // A header that includes io.cpp defines its functions in both files, and must still link.
    compileFlags: (student, own) => [
      '-std=c++17',
      '-iquote',
      student,
      '-iquote',
      own,
      '-Wl,--wrap=main,--allow-multiple-definition',
      `${student}/${GAME_FILE}`,
      `${own}/${DRIVER}`,
    ],
    cases: assignment.shares.map((share) => {
      const own = scenariosFor(share, scored, lab);
      return {
        name: `${share.id} (Part ${share.part})`,
        input: inOwnNames(requestText(own.map(({ script }) => requestsOf(script))), settings),
        output: own.map((scenario) => outputOf(scenario, settings)).join(''),
        points: share.maxPoints,
        hidden: own.some(({ hidden }) => hidden),
      };
    }),
  };
}

function driverFor(settings: Settings): string {
  const { glyphs, addedItems } = labOf(settings);
  return [
    `#define GRADE_GHOST ${charLiteral(glyphs.ghost)}`,
    `#define GRADE_SCARED_GHOST ${charLiteral(glyphs.scaredGhost)}`,
    `#define GRADE_ADDED(each)${addedItems.map(({ call }) => ` each(${call})`).join('')}`,
    inOwnNames(packagedFile(`${NATIVE_FOLDER}/${DRIVER}`).toString(), settings),
  ].join('\n');
}

/** The scenarios about a rule; for a rule that has none in this part, those in which it fires, or any of the part. */
function scenariosFor({ id, part }: Share, scenarios: Scenario<Script>[], lab: Lab): Scenario<Script>[] {
  const STAND_INS = 3;
  const ofPart = scenarios.filter(({ script }) => partOf(script) === part);
  const about = (partOfRule(id) === 'B' ? scenarios : ofPart).filter(({ rules }) => rules.includes(id));
  const firing = ofPart.filter(({ script }) =>
    replayIn(lab, script)
      .events.flat()
      .some(({ rule, passive }) => rule === id && !passive),
  );
  // Any game shows a signature or a leak, but none shows a rule of the course's own by the way.
  if (about.length + firing.length === 0 && !HANDOUT_RULE_IDS.includes(id))
    throw new UsageError(
      `no scenario exercises ${id}, so JOJ would give its points to all. "grade audit --save" writes some.`,
    );
  return about.length > 0
    ? about
    : (firing.length > 0 ? firing : ofPart.length > 0 ? ofPart : scenarios).slice(0, STAND_INS);
}

function outputOf({ script, golden }: Scenario<Script>, settings: Settings): string {
  const lab = labOf(settings);
  const { results, frames } = golden ? fromTranscript(golden.transcript) : traceOf(script, lab);
  return [
    ...script.calls.map((call, index) => `${inOwnNames(callText(call), settings)}:${results[index]}\n`),
    ...frames.map((frame) => frameText(frame, lab)),
    'ended\n',
  ].join('');
}

/** A losing frame has too many allowed readings to print its grid. */
function frameText({ rows, facts: { score, food, state } }: Frame, { glyphs }: Lab): string {
  const grid =
    state === 'losing'
      ? []
      : rows.map(
          (row) =>
            `|${(state === 'winning' ? row.split(glyphs.scaredGhost).join(glyphs.ghost) : row).replaceAll(' ', '_')}|\n`,
        );
  return `score=${score},food=${food},${state}\n${grid.join('')}`;
}
