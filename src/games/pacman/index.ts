import type { Script } from '../../../reference/pacman/index.ts';
import { defineGame } from '../../api/game.ts';
import { GENERATED, type Scenario } from '../../api/scenario.ts';
import { isSource, type Submission } from '../../api/submission.ts';
import { hashOf } from '../../host/hash.ts';
import { audit } from './explore/audit.ts';
import { fuzz } from './explore/fuzz.ts';
import { generateGame } from './explore/generate.ts';
import { examine } from './judge/examine.ts';
import { scenarioOf } from './judge/trial.ts';
import { playing } from './playing.ts';
import { readScript, SCENARIO_FIELDS } from './read-script.ts';
import { RULES } from './rules.ts';
import { referenceTranscript } from './script.ts';
import { SETTINGS, type Settings } from './settings.ts';
import { textJudge } from './text-judge.ts';
import { transcribe } from './transcribe.ts';
import { writeScript } from './write-script.ts';

export const pacman = defineGame({
  name: 'pacman',
  parts: ['A', 'B'],
  expectedFiles: ['game.cpp', 'lab6.h', 'io.cpp', 'main.cpp'],
  rules: RULES,
  settings: SETTINGS,
  scenario: { fields: SCENARIO_FIELDS, read: readScript, write: writeScript },
  replay: (script, { constants }) => referenceTranscript(script, constants),
  playing,
  generatedScenarios,
  recognises,
  examine,
  transcribe,
  fuzz,
  audit,
  textJudge,
});

function generatedScenarios({ generated, constants }: Settings): Scenario<Script>[] {
  return Array.from({ length: generated.games }, (_, index) => {
    const script = generateGame(generated.seed, index, constants);
    const id = GENERATED + String(index + 1).padStart(3, '0');
    return { ...scenarioOf(script, id), hidden: generated.hidden, hash: hashOf(JSON.stringify([script, constants])) };
  });
}

function recognises(submission: Submission): number {
  if (submission.kind === 'command') return 10;
  const contents =
    submission.kind === 'executable'
      ? [submission.bytes]
      : submission.files.flatMap(({ path, bytes }) => (isSource(path) ? [bytes] : []));
  const clues = { MovePacman: 10, AddPacman: 10, '@grade ': 10, 'lab6.h': 5, 'Pacman died': 5 };
  return Math.max(
    ...Object.entries(clues).map(([clue, weight]) => (contents.some((bytes) => bytes.includes(clue)) ? weight : 0)),
  );
}
