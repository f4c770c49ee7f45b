import type { Question } from '../../api/findings.ts';
import { currentHandIn, type KeptHandIn, type StudentRecord } from './ledger/record.ts';
import type { StaffDecisions } from './marks/decisions.ts';
import type { Person } from './roster.ts';

const IN_WORKSHEET = 'worksheet ';

/** Whether the files in hand are the work that counts. `said` has only a `use` that is in force. */
export function doubtsAboutHandIn(
  record: StudentRecord,
  chosen: KeptHandIn | undefined,
  said: StaffDecisions,
  people: Person[],
  aboutRelatives: string | undefined,
): Question[] {
  // In any language, only a draft's status has a remark in brackets: "Entwurf (nicht abgegeben)".
  const states = people.map(({ handIn }) =>
    handIn?.state === 'unknown' && /[(\uff08]/.test(handIn.status) ? 'draft' : handIn?.state,
  );
  const worksheet = worksheetAge(record, people);
  const forAPersonToAccept = [
    ...(said.use ? [] : (chosen?.doubts ?? [])),
    aboutRelatives,
    states.includes('draft') && 'The worksheet shows a draft that was never submitted. Accept the grade if it counts.',
    states.includes('none') && 'The worksheet shows no submission. Export it again, or accept the grade if it counts.',
    worksheet === 'newer' &&
      'The worksheet has another time of handing in than before, but the files are the same. Download them again, or accept the grade.',
  ];
  const texts = [
    ...(said.acceptance || said.override ? [] : forAPersonToAccept),
    worksheet === 'older' &&
      !said.submitted &&
      'The submission is newer than the worksheet, which says when the earlier one came. Export the worksheet again.',
    !said.use && rivalryOf(record),
  ];
  return texts.flatMap((text) => (text ? [{ kind: 'doubtful-hand-in', text }] : []));
}

export function forgetWorksheets({ ties }: StudentRecord): void {
  for (const word of Object.keys(ties)) if (word.startsWith(IN_WORKSHEET)) delete ties[word];
}

/** Moodle's worksheet and its download are fetched apart. Each time is tied to the hand-in that it first came with. */
function worksheetAge(record: StudentRecord, people: Person[]): 'older' | 'newer' | undefined {
  const present = currentHandIn(record)?.hash;
  const modified = people.map(({ handIn }) => handIn?.modified ?? '').find((text) => /\d/.test(text));
  if (!present || !modified) return undefined;
  const word = IN_WORKSHEET + modified;
  const { ties } = record;
  const isDated = Object.entries(ties).some(([other, hash]) => other.startsWith(IN_WORKSHEET) && hash === present);
  if (isDated && ties[word] === undefined) return 'newer';
  ties[word] ??= present;
  return ties[word] === present ? undefined : 'older';
}

function rivalryOf({ rival, current }: StudentRecord): string | undefined {
  if (rival === null) return undefined;
  const [earlier, later] = [`hand-in ${rival + 1}`, `hand-in ${current + 1}`];
  return `A download has brought back earlier work. It holds ${earlier}, which ${later} had replaced. Write "${earlier}" or "${later}" under use.`;
}
