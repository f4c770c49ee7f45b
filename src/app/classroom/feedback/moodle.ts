import { ownName, type StudentRecord } from '../ledger/record.ts';
import { PAGE_NAME } from './forms.ts';
import type { Address, Platform } from './platform.ts';
import type { Recipient } from './recipients.ts';

/** In letters, so that a name in any script fits a file system's 255 bytes. */
const LONGEST_NAME = 50;
const TEAM = /(?<!\p{L})(team|group|grp|pair|gruppe|groupe|grupo|gruppo|groep|equipo|équipe)(?!\p{L})|组/iu;
const UPLOAD =
  'Upload it as it is with "Upload multiple feedback files in a zip", which needs the feedback type "Feedback files". Moodle then lists who gets which file; read that before you confirm.';

/** A team's folder has the group's number, which may be some other student's as a participant. Only the worksheet tells. */
export function moodleOf(records: StudentRecord[], hasWorksheet: boolean): Platform {
  if (hasWorksheet) return { name: 'Moodle', addressOf: byWorksheet, advice: () => [UPLOAD] };
  const numbered = records.filter(isFromMoodle);
  const hasTeams =
    numbered.some(({ name }) => TEAM.test(name)) || new Set(numbered.map(({ id }) => id)).size < numbered.length;
  return {
    name: 'Moodle',
    addressOf({ record }) {
      if (!isFromMoodle(record)) return { reason: 'the work did not come through Moodle' };
      if (hasTeams)
        return {
          reason: 'the numbers in the folder names may belong to teams; give the grading worksheet with --gradebook',
        };
      return { paths: [pathOf(ownName(record), record.id)], form: 'page' };
    },
    advice: () => [
      UPLOAD,
      "If the work was handed in by teams, first give the worksheet with --gradebook: a team's number may be another student's.",
    ],
  };
}

function byWorksheet({ authors }: Recipient): Address {
  const people = authors?.people ?? [];
  if (people.length === 0) return { reason: 'the worksheet has nobody of that name and number' };
  return { paths: people.map(({ name, id }) => pathOf(name, id)), form: 'page' };
}

function isFromMoodle({ key }: StudentRecord): boolean {
  return key.startsWith('moodle ');
}

/** Moodle takes what follows the first underscore for the participant's number. */
function pathOf(name: string, id: string): string {
  const words = name.normalize().replace(/[^\p{L}\p{M}\p{N}'-]+/gu, ' ');
  const safe = [...words.replace(/^[ '-]+/, '')].slice(0, LONGEST_NAME).join('').trim();
  return `${safe || 'Participant'}_${id}_assignsubmission_file_/${PAGE_NAME}`;
}
