import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { stringify } from 'yaml';
import { titleFor } from '../../api/assignment.ts';
import { UsageError } from '../../api/errors.ts';
import type { Playing } from '../../api/game.ts';
import type { Scenario } from '../../api/scenario.ts';
import { factsLine } from '../../api/transcript.ts';
import { visible } from '../../api/visible.ts';
import { findName, shellWord, unknownName } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { goldenPathOf } from '../../core/scenario/golden.ts';
import { refuseProgramsOwn } from '../../core/scenario/places.ts';
import { saveScenario } from '../../core/scenario/save.ts';
import { readScenario } from '../../core/scenario/scenario.ts';
import { isScenarioFile } from '../../core/scenario/suite.ts';
import { throwProblems, YamlFile } from '../../core/yaml-file.ts';
import { defaultAssignment, enclosingAssignment, statedAssignment } from '../games/assignments.ts';
import { ownGameFlag } from '../games/scenarios.ts';
import { isProgram } from '../program/model.ts';
import { findScenario } from './find-scenario.ts';
import { readKeys, readLines } from './keys.ts';
import { assignmentOption, repeated, sandboxOption } from './options.ts';
import { playProgram } from './program/play.ts';
import { print, warn } from './terminal.ts';
import { warnOfUnusedKit } from './unused-kit.ts';

interface PlayOptions {
  assignment?: string;
  board?: string;
  resume?: boolean;
  save?: string;
  title?: string;
  rule?: string;
  arg?: string[];
  sandbox: boolean;
}

const COMMANDS: Record<string, 'undo' | 'quit'> = { u: 'undo', backspace: 'undo', q: 'quit' };
const CLEAR_SCREEN = '\x1b[H\x1b[2J';

export function addPlayCommand(program: Command): void {
  program
    .command('play')
    .description("play the reference, or use a plain program's model, and keep that as a scenario")
    .argument('[scenario]', 'start from its board; by default from a built-in one')
    .option('--board <rows>', 'start from this board, with / between rows')
    .option('--resume', "go on from the end of the scenario's input")
    .option('--save <file>', 'write the game as a scenario, with its golden')
    .option('--title <text>', "the saved scenario's title; by default its rule's statement")
    .option('--rule <id>', 'the rule that it judges; by default one is proposed')
    .option('--arg <word>', "an argument for a plain program's model; repeatable", repeated)
    .addOption(assignmentOption())
    .addOption(sandboxOption())
    .action(play);
}

async function play(name: string | undefined, options: PlayOptions): Promise<void> {
  const path = options.save && (isScenarioFile(options.save) ? options.save : `${options.save}.yaml`);
  if (name !== undefined && options.board) throw new UsageError('give a scenario or --board, not both');
  const { assignment, scenario } =
    name === undefined ? { assignment: chosenAssignment(options) } : findScenario(name, options.assignment, true);
  if (assignment.isBuiltIn && !options.assignment) warnOfUnusedKit();
  // Before the game and not after it, when the play would be lost.
  const taken = path && [path, goldenPathOf(path)].find(existsSync);
  if (taken) throw new UsageError(`${taken} exists already; choose another name`);
  if (isProgram(assignment)) {
    if (options.board || options.rule) throw new UsageError('a plain program has no boards and no rules');
    if (path) refuseProgramsOwn(path, assignment);
    return playProgram(assignment, { ...options, scenario, path });
  }
  if (options.arg) throw new UsageError('--arg is for a plain program');
  const { game, settings } = assignment;
  const playing = playingOf(assignment);
  const opening = openingOf(assignment, scenario, options);
  const ruleIds = game.rules.map(({ id }) => id);
  const chosenRule = options.rule && findName(options.rule, ruleIds);
  if (options.rule && !chosenRule) throw new UsageError(unknownName('rule', options.rule, ruleIds));

  const script = await playFrom(opening, assignment, path ? 'saves and quits' : 'quits');
  if (!path) return;
  const rule = chosenRule || playing.subjectOf(script, settings);
  const title = options.title || titleFor(rule, assignment);
  for (const warning of saveScenario(path, { title, rules: [rule], script }, assignment).warnings)
    warn(`${path}: ${warning}`);
  const proposal = chosenRule ? '' : ' (proposed; change "rules:" in the file if it is about another)';
  print(
    visible(
      `Saved ${path} and its golden.\nIt judges ${rule}${proposal}.\nTry it: grade <submission> --cases ${shellWord(path)}${ownGameFlag(assignment)}`,
    ),
  );
}

function chosenAssignment(options: PlayOptions): Assignment {
  return statedAssignment(options) ?? enclosingAssignment(dirname(options.save ?? '.')) ?? defaultAssignment();
}

function openingOf(assignment: Assignment, given: Scenario | undefined, options: PlayOptions): unknown {
  if (given) return options.resume ? given.script : withoutInput(given.script, assignment);
  if (!options.board) return playingOf(assignment).opening(assignment.settings);
  if (!('board' in assignment.game.scenario.fields.shape))
    throw new UsageError(`${assignment.gameName} has no drawn boards; write the setup in a scenario, and play that`);
  const file = new YamlFile('--board', undefined, stringify({ board: `${options.board.replaceAll('/', '\n')}\n` }));
  const scenario = readScenario(file, '', assignment, true);
  throwProblems(file.problems);
  return scenario?.script;
}

function playingOf({ game }: Assignment): Playing {
  if (!game.playing) throw new UsageError(`${game.name} cannot be played by hand`);
  return game.playing;
}

function withoutInput(script: unknown, assignment: Assignment): unknown {
  const playing = playingOf(assignment);
  let [longer, shorter] = [script, playing.withoutLastInput(script)];
  while (JSON.stringify(shorter) !== JSON.stringify(longer))
    [longer, shorter] = [shorter, playing.withoutLastInput(shorter)];
  return shorter;
}

async function playFrom(opening: unknown, assignment: Assignment, quitHelp: string): Promise<unknown> {
  const playing = playingOf(assignment);
  const isLive = process.stdin.isTTY && process.stdout.isTTY;
  const isInput = (word: string): boolean => playing.withKey(opening, word) !== undefined;
  // A game's own input wins over a command's letter.
  const [undo, quit] = [isInput('u') ? 'backspace' : 'u', isInput('q') ? 'Ctrl-D' : 'q'];
  let script = opening;
  const draw = (): void => {
    const isOver = playing.isOver(script, assignment.settings);
    const help = `${isOver ? 'The game is over.' : `${playing.help},`} ${undo} undoes, ${quit} ${quitHelp}`;
    print(isLive ? `${CLEAR_SCREEN}${screenOf(script, assignment)}\n\n${help}` : `${screenOf(script, assignment)}\n\n`);
  };
  draw();
  for await (const key of playing.readsLines ? readLines(isInput) : readKeys(isInput)) {
    const command = isInput(key) ? undefined : COMMANDS[key.toLowerCase()];
    if (command === 'quit') break;
    const isUndo = command === 'undo';
    const next = isUndo ? playing.withoutLastInput(script) : playing.withKey(script, key);
    if (next !== undefined && (isUndo || !playing.isOver(script, assignment.settings))) {
      script = next;
      draw();
    } else if (!isLive || playing.readsLines)
      warn(`ignored "${key}": ${next === undefined ? playing.help : 'the game is over'}`);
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
