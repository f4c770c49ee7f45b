import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { stringify } from 'yaml';
import { type Assignment, enclosingAssignment } from '../assignment/assignment.ts';
import { UsageError } from '../errors.ts';
import { detectAssignment, statedAssignment } from '../judge/grade.ts';
import { goldenPathOf } from '../scenario/golden.ts';
import { saveScenario } from '../scenario/save.ts';
import { readScenario } from '../scenario/scenario.ts';
import { isScenarioFile } from '../scenario/suite.ts';
import { factsLine } from '../scenario/transcript.ts';
import { throwProblems, YamlFile } from '../scenario/yaml-file.ts';
import { visible } from '../text/visible.ts';
import { findName, shellWord, unknownName } from '../text/words.ts';
import { findScenario } from './find-scenario.ts';
import { readKeys } from './keys.ts';
import { assignmentOption } from './options.ts';
import { print, warn } from './terminal.ts';

interface PlayOptions {
  assignment?: string;
  board?: string;
  resume?: boolean;
  save?: string;
  title?: string;
  rule?: string;
}

const CLEAR_SCREEN = '\x1b[H\x1b[2J';

export function addPlayCommand(program: Command): void {
  program
    .command('play')
    .description('play the reference, a key a move, and keep the game as a scenario')
    .argument('[scenario]', 'start from its board; by default from a built-in one')
    .option('--board <rows>', 'start from this board, with / between rows')
    .option('--resume', "go on from the end of the scenario's input")
    .option('--save <file>', 'write the game as a scenario, with its golden')
    .option('--title <text>', "the saved scenario's title; by default its rule's statement")
    .option('--rule <id>', 'the rule that it judges; by default one is proposed')
    .addOption(assignmentOption())
    .action(play);
}

async function play(name: string | undefined, options: PlayOptions): Promise<void> {
  const path = options.save && (isScenarioFile(options.save) ? options.save : `${options.save}.yaml`);
  const { assignment, script: opening } = openingOf(name, options);
  const { game, settings } = assignment;
  // Before the game and not after it, when the play would be lost.
  const taken = path && [path, goldenPathOf(path)].find(existsSync);
  if (taken) throw new UsageError(`${taken} exists already; choose another name`);
  const ruleIds = game.rules.map(({ id }) => id);
  const chosenRule = options.rule && findName(options.rule, ruleIds);
  if (options.rule && !chosenRule) throw new UsageError(unknownName('rule', options.rule, ruleIds));

  const script = await playFrom(opening, assignment, path ? 'q saves and quits' : 'q quits');
  if (!path) return;
  const rule = chosenRule || game.playing.subjectOf(script, settings);
  const title =
    options.title || (game.rules.find(({ id }) => id === rule)?.statement(settings) ?? rule).replace(/\.$/, '');
  for (const warning of saveScenario(path, { title, rules: [rule], script }, assignment).warnings)
    warn(`${path}: ${warning}`);
  const proposal = chosenRule ? '' : ' (proposed; change "rules:" in the file if it is about another)';
  print(
    visible(
      `Saved ${path} and its golden.\nIt judges ${rule}${proposal}.\nTry it: grade <submission> --cases ${shellWord(path)}`,
    ),
  );
}

function openingOf(name: string | undefined, options: PlayOptions): { assignment: Assignment; script: unknown } {
  if (name !== undefined) {
    if (options.board) throw new UsageError('give a scenario or --board, not both');
    const { assignment, scenario } = findScenario(name, options.assignment, true);
    return { assignment, script: options.resume ? scenario.script : withoutInput(scenario.script, assignment) };
  }
  const assignment =
    statedAssignment(options) ?? enclosingAssignment(dirname(options.save ?? '.')) ?? detectAssignment(undefined);
  if (!options.board) return { assignment, script: assignment.game.playing.opening(assignment.settings) };
  const file = new YamlFile('--board', undefined, stringify({ board: `${options.board.replaceAll('/', '\n')}\n` }));
  const scenario = readScenario(file, '', assignment, true);
  throwProblems(file.problems.map((problem) => problem.replace(/:\d+:\d+/, '')));
  return { assignment, script: scenario?.script };
}

function withoutInput(script: unknown, { game }: Assignment): unknown {
  let [longer, shorter] = [script, game.playing.withoutLastInput(script)];
  while (JSON.stringify(shorter) !== JSON.stringify(longer))
    [longer, shorter] = [shorter, game.playing.withoutLastInput(shorter)];
  return shorter;
}

async function playFrom(opening: unknown, assignment: Assignment, quitHelp: string): Promise<unknown> {
  const { playing } = assignment.game;
  const isLive = process.stdin.isTTY && process.stdout.isTTY;
  let script = opening;
  const draw = (): void => {
    const isOver = playing.isOver(script, assignment.settings);
    const help = `${isOver ? 'The game is over.' : `${playing.help},`} u undoes, ${quitHelp}`;
    print(isLive ? `${CLEAR_SCREEN}${screenOf(script, assignment)}\n\n${help}` : `${screenOf(script, assignment)}\n\n`);
  };
  draw();
  for await (const key of readKeys((word) => playing.withKey(opening, word) !== undefined)) {
    if (key.toLowerCase() === 'q') break;
    const isUndo = key.toLowerCase() === 'u';
    const next = isUndo ? playing.withoutLastInput(script) : playing.withKey(script, key);
    if (next !== undefined && (isUndo || !playing.isOver(script, assignment.settings))) {
      script = next;
      draw();
    } else if (!isLive) warn(`ignored "${key}": ${next === undefined ? playing.help : 'the game is over'}`);
  }
  return script;
}

/** The last frame, framed as the course's own screen is. */
function screenOf(script: unknown, { game, settings }: Assignment): string {
  const { turns } = game.replay(script, settings);
  const { frame, rules = [] } = turns.at(-1) ?? { frame: { rows: [], facts: {} } };
  const width = frame.rows[0]?.length ?? 0;
  const turn = turns.length - 1;
  const fired = turn > 0 && rules.length > 0 ? `: ${rules.join(', ')}` : '';
  return [
    ` ${'_'.repeat(width)}`,
    ...frame.rows.map((row) => `|${row}|`),
    `\\${'-'.repeat(width)}/`,
    factsLine(frame),
    `turn ${turn}${fired}`,
  ].join('\n');
}
