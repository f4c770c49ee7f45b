import { UsageError } from '../../api/errors.ts';
import { defineGame } from '../../api/game.ts';
import { withPlayable } from './by-hand.ts';
import { examine, PART } from './examine.ts';
import { GOLDEN_FORMAT } from './golden.ts';
import { manualOf } from './manual.ts';
import { readScript, SCENARIO_FIELDS, writeScript } from './script.ts';
import { SETTINGS } from './settings.ts';

/** Any assignment that reads input and prints output. The course's model solution says what is right. */
export const program = defineGame({
  name: 'program',
  parts: [PART],
  rules: [],
  settings: SETTINGS,
  scenario: { fields: SCENARIO_FIELDS, read: readScript, write: writeScript },
  recorded: GOLDEN_FORMAT,
  replay() {
    throw new UsageError("a plain program has no reference to replay; its goldens come from the course's model");
  },
  examine,
  withPlayable,
  kit: ({ settings }) => ({ files: {}, manual: manualOf(settings) }),
});
