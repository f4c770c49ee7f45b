import type { Script } from '../../../reference/pacman/index.ts';
import type { Keys } from '../../api/examination.ts';
import { defineGame, type Game } from '../../api/game.ts';
import { fromModel } from '../../kit/model/examine.ts';
import type { Extension } from './extension/spec.ts';
import { kitFiles, providedFiles } from './kit/files.ts';
import { departuresOf } from './lab.ts';
import { pacmanModel } from './model/model.ts';
import { playing } from './playing.ts';
import { entryPointIn } from './program/choose-files.ts';
import { readScript, SCENARIO_FIELDS } from './read-script.ts';
import { PARTS, rulesOf } from './rules.ts';
import { SETTINGS, type Settings } from './settings.ts';
import { isHintedBy, recognises } from './signs.ts';
import { textJudge } from './text-judge.ts';
import { withNames } from './with-names.ts';
import { writeScript } from './write-script.ts';

export const pacman = pacmanWith(SETTINGS);

/** The lab, or a course's extension of it. That keeps the name, so the same scenarios and programs serve. */
export function pacmanWith(settings: Keys<Settings>, extension?: Extension): Game<Script, Settings> {
  const game = defineGame({
    name: 'pacman',
    parts: PARTS,
    expectedFiles: ['game.cpp', 'lab6.h', 'io.cpp', 'main.cpp'],
    entryPoint: entryPointIn,
    provided: providedFiles,
    kit: kitFiles,
    rules: rulesOf(extension),
    settings,
    departures: departuresOf,
    scenario: { fields: SCENARIO_FIELDS, read: readScript, write: writeScript },
    ...fromModel<Script, Settings>(pacmanModel),
    playing,
    recognises,
    isHintedBy,
    textJudge,
  });
  return withNames(game);
}
