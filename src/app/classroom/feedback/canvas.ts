import { sortBy, uniq } from 'es-toolkit';
import { currentHandIn, type KeptHandIn, ownName, type StudentRecord } from '../ledger/record.ts';
import type { Store } from '../ledger/store.ts';
import { isInAnotherName } from '../match-roster.ts';
import type { Attachment } from '../student.ts';
import { FORMS, formFor } from './forms.ts';
import type { Address, Platform } from './platform.ts';

/** In letters, so that a name in any script fits a file system's 255 bytes. */
const [LONGEST_OWNER, LONGEST_FILE] = [30, 60];
/** Release a492b10 stored only sentences. Any other note of its may stand for a file that was not kept. */
const RELEASED_RENAMING = /^(Took|Kept the name) /;

export function canvasOf(store: Store): Platform {
  return {
    name: 'Canvas',
    addressOf: ({ record }) => addressOf(record, store),
    advice(reached) {
      const groups = reached.filter(({ record, authors }) => isInAnotherName(record, authors));
      const names = groups.map(({ row, authors }) => `${row.name} (${authors?.people[0]?.name})`);
      return [
        'Upload it as it is with "Re-Upload Submissions" on the assignment\'s page. Each upload adds a comment.',
        ...(names.length > 0 ? [`Addressed to one member, as a group's files are: ${names.join('; ')}`] : []),
      ];
    },
  };
}

/** The reply goes to the latest hand-in, which is the one that Canvas shows, also where `use` has another graded. */
function addressOf(record: StudentRecord, store: Store): Address {
  const handIn = currentHandIn(record);
  if (!record.key.startsWith('canvas ') || !handIn) return { reason: 'the work did not come through Canvas' };
  const attachments = handIn.attachments ?? inferredAttachments(handIn, store);
  if (!attachments) return { reason: 'these results lack the attachment ids; give the download again' };
  if (attachments.length === 0) return { reason: 'Canvas takes no file in reply to a text or a link' };
  const usable = attachments.flatMap((attachment) => {
    const form = formFor(attachment.name);
    return form ? { ...attachment, form } : [];
  });
  const [best] = sortBy(usable, [({ form }) => FORMS.indexOf(form), ({ name }) => (/\.txt$/i.test(name) ? 0 : 1)]);
  if (!best) return { reason: 'Canvas would show it under the name of a file that cannot hold it, such as a program' };
  const file = best.name.replace(/[^\w.+-]+/g, '-').slice(-LONGEST_FILE);
  return { paths: [`${ownerPart(record, handIn)}_${best.id}_${file}`], form: best.form };
}

/** Canvas takes the first two numbers between underscores for the ids, so the name must hold none, nor one of its own words. */
function ownerPart(record: StudentRecord, { isMarkedLate }: KeptHandIn): string {
  if (record.isAnonymous) return `anon_${record.id}`;
  const letters = (ownName(record).match(/[\p{L}\p{N}]/gu) ?? []).slice(0, LONGEST_OWNER).join('');
  const name = /^(\d*|anon|late)$/i.test(letters) ? `student${letters}` : letters;
  return `${name}_${isMarkedLate ? 'LATE_' : ''}${record.id}`;
}

/** Earlier releases kept only the highest attachment id. It will do if every file is known, and all take one form. */
function inferredAttachments({ hash, sequence }: KeptHandIn, store: Store): Attachment[] | undefined {
  const work = store.files.read(hash);
  if (!work || 'refusal' in work || !work.notes.every((note) => RELEASED_RENAMING.test(note))) return undefined;
  const names = uniq(work.files.map(({ path }) => path.replace(/\/.*/s, '')));
  if (sequence === undefined) return names.every((name) => /^(text|link)\.html$/i.test(name)) ? [] : undefined;
  const [name] = names;
  const isSure = name && Number.isSafeInteger(sequence) && uniq(names.map(formFor)).length === 1;
  return isSure ? [{ id: String(sequence), name }] : undefined;
}
