import { sortBy } from 'es-toolkit';
import { GLYPHS, type Script as MazeScript } from '../../../../reference/maze/index.ts';
import { isGenerated, type Scenario } from '../../../api/scenario.ts';
import type { LegendEntry, Transcript } from '../../../api/transcript.ts';
import { shellWord } from '../../../api/words.ts';
import { dialogueOf, screenLines } from '../../../games/program/dialogue.ts';
import type { Script as ProgramScript } from '../../../games/program/script.ts';
import type { Plan } from '../../pipeline/plan.ts';
import { historyOf, isShortHistory, isSmallBoard, MOST_LINES, quoted, textExhibit } from './exhibits.ts';
import type { Exhibit } from './question.ts';

/** A moment of a visible scenario that a student can work out on paper, and what should come of it. */
export interface Episode {
  scenario: Scenario;
  /** The rules that the scenario is about and that act at this moment. */
  rules: string[];
  /** The names of the functions that are called, where the moment is the setup. */
  calls: string[];
  /** Such as "in this turn". */
  moment: string;
  /** How many rules act then, the scenario's own or not. */
  events: number;
  facts: string[];
  given: Exhibit[];
  legend?: LegendEntry[];
  ask: string;
  outcome: Exhibit[];
  /** Some of it had to be cut. */
  isLong?: boolean;
}

const MAZE_LEGEND = Object.entries(GLYPHS).flatMap(([meaning, glyph]) => (glyph.trim() ? { glyph, meaning } : []));
const MAZE_DRAWING = 'The input moves whoever has the turn. Your game may draw this otherwise.';

export function episodesOf({ assignment: { game, gameName, settings }, scenarios }: Plan): Episode[] {
  const open = scenarios.filter((one) => !one.hidden && one.scored && !isGenerated(one) && one.warnings.length === 0);
  const episodes = open.flatMap((scenario): Episode[] => {
    const { golden, script } = scenario;
    if (game.recorded && !golden) return [];
    if (game.recorded && golden) {
      const { transcript } = golden;
      return game.name === 'program' ? [runOf(scenario, transcript)] : turnOf(scenario, transcript, 1, scenario.rules);
    }
    // Where a golden departs from the reference, the rule's sentence may not hold.
    if (golden) return [];
    const own = momentsOf(scenario, game.replay(script, settings));
    if (gameName !== 'maze') return own;
    return isInEveryMaze(script as MazeScript)
      ? own.map((episode) => ({ ...episode, legend: MAZE_LEGEND, facts: [...episode.facts, MAZE_DRAWING] }))
      : [];
  });
  const short = episodes.filter(({ isLong }) => !isLong);
  return short.length > 0
    ? short
    : sortBy(episodes, [({ scenario }) => JSON.stringify(scenario.script).length]).slice(0, 5);
}

/** The feature and the way that enemies choose their moves are each student's own choice. */
function isInEveryMaze({ board, feature, enemies }: MazeScript): boolean {
  return board !== undefined && feature === undefined && enemies === 'typed';
}

/** The last time that the scenario's own rule acts, which is what it was written to lead up to. */
function momentsOf(scenario: Scenario, transcript: Transcript): Episode[] {
  const acting = transcript.turns.map(({ rules = [] }) => rules.filter((rule) => scenario.rules.includes(rule)));
  const turn = acting.findLastIndex((rules) => rules.length > 0);
  const rules = acting[turn];
  if (!rules) return [];
  return turn === 0 ? setupOf(scenario, transcript, rules) : turnOf(scenario, transcript, turn, rules);
}

function turnOf(scenario: Scenario, { setup, turns }: Transcript, turn: number, rules: string[]): Episode[] {
  const [before, after] = [turns[turn - 1]?.frame, turns[turn]];
  const calls = setup.map(({ call }) => call);
  const inputs = turns.slice(1, turn).map(({ input = '' }) => input);
  if (!before || !after || !isSmallBoard(before) || !isShortHistory(calls, inputs)) return [];
  return [
    {
      ...{ scenario, rules, calls: [], moment: 'in this turn', events: after.rules?.length ?? 0 },
      facts: historyOf(calls, inputs),
      given: [{ kind: 'board', label: 'The game now', frame: before }],
      ask: `The next input is ${quoted(after.input ?? '')}. What should the game look like after it?`,
      outcome: [{ kind: 'board', label: 'It should be', frame: after.frame, against: before }],
    },
  ];
}

function setupOf(scenario: Scenario, { setup, turns: [start] }: Transcript, rules: string[]): Episode[] {
  if (!start || setup.length === 0 || setup.length > MOST_LINES || !isSmallBoard(start.frame)) return [];
  const results = setup.map(({ call, result }) => (result === undefined ? call : `${call} → ${result}`));
  const hasResults = setup.some(({ result }) => result !== undefined);
  return [
    {
      ...{
        scenario,
        rules,
        moment: 'in these calls',
        events: new Set(setup.map(({ result }) => result)).size,
        facts: [],
      },
      calls: setup.map(({ call }) => call.replace(/\W.*/s, '')),
      given: [textExhibit('Calls, in this order', setup.map(({ call }) => call).join('\n'))],
      ask: `${hasResults ? 'Which calls should return false, if any? ' : ''}What should the board look like afterwards?`,
      outcome: [
        textExhibit('Results', results.join('\n')),
        { kind: 'board', label: 'It should be', frame: start.frame },
      ],
    },
  ];
}

function runOf(scenario: Scenario, transcript: Transcript): Episode {
  const { args, input, files } = scenario.script as ProgramScript;
  const dialogue = dialogueOf(transcript);
  const screen = screenLines(dialogue).map(({ printed, typed = '' }) => printed + typed);
  const texts = Object.entries(files).map(([name, text]) => ({ label: `The file ${name}`, text }));
  if (input !== '') texts.unshift({ label: 'Input', text: input });
  const given = texts.slice(0, 3).map(({ label, text }) => textExhibit(label, text));
  const lengths = [screen.length, ...texts.map(({ text }) => text.trimEnd().split('\n').length)];
  const isLong = given.length < texts.length || Math.max(...lengths) > MOST_LINES;
  const status = dialogue.exitStatus === 0 ? '' : `; exit status ${dialogue.exitStatus}`;
  return {
    ...{ scenario, rules: scenario.rules, calls: [], moment: 'here', events: 0, given, isLong },
    facts: [
      ...(args.length > 0 ? [`Arguments: ${args.map(shellWord).join(' ').slice(0, 200)}`] : []),
      ...(input === '' ? ['There is no input.'] : []),
    ],
    ask: isLong ? 'What should the program print first?' : 'What should the program print?',
    outcome: [
      textExhibit(`It should be${input === '' ? '' : ', with the input as typed'}${status}`, screen.join('\n')),
    ],
  };
}
