import { csvOf } from '../csv.ts';
import { ownName } from '../ledger/record.ts';
import type { Store } from '../ledger/store.ts';
import type { Person } from '../roster.ts';
import { foldName } from '../same-name.ts';
import type { Member } from '../student.ts';
import { entryOf } from './forms.ts';
import type { Recipient } from './recipients.ts';
import type { ZipEntry } from './zip.ts';

export const MAIL_MERGE = 'mail-merge.csv';

interface Addressee {
  name: string;
  id: string;
  email: string | undefined;
}

/** One address and no more: a mail program would send to each of a list. */
const EMAIL = /^[^\s@,;<>"]+@[^\s@,;<>"]+\.[^\s@,;<>"]+$/;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;

/** A page a hand-in, and a table with a row a person. */
export function mailEntries(recipients: Recipient[], store: Store): ZipEntry[] {
  const rows = recipients.flatMap((recipient) =>
    addresseesOf(recipient).map(({ name, id, email }) => [
      ...[name, id, email, recipient.row.total],
      ...[recipient.awaits ? 'no' : 'yes', fileOf(recipient)],
    ]),
  );
  const table = csvOf([['name', 'id', 'email', 'total', 'final', 'file'], ...rows]);
  return [
    { path: MAIL_MERGE, read: () => Buffer.from(table) },
    ...recipients.map((recipient) => entryOf(fileOf(recipient), 'page', recipient, store)),
  ];
}

export function namesWithoutEmail(recipients: Recipient[]): string[] {
  return recipients.flatMap(addresseesOf).flatMap(({ name, email }) => (email ? [] : name));
}

/** No slug holds a space, so the second form is nobody else's. */
function fileOf({ record: { slug } }: Recipient): string {
  return WINDOWS_DEVICE.test(slug) ? `${slug} report.html` : `${slug}.html`;
}

function addresseesOf({ record, authors }: Recipient): Addressee[] {
  const people = authors?.people ?? [];
  if (record.members?.length) return record.members.map((member) => ofMember(member, people));
  if (authors?.isTeam && people.length > 0)
    return people.map(({ name, id, aliases }) => ({ name, id, email: emailAmong(aliases) }));
  const [person] = people;
  const name = ownName(record);
  const email = emailAmong([...(person?.aliases ?? []), record.id, name]);
  return [{ name: person?.name ?? name, id: record.id || (person?.id ?? ''), email }];
}

function ofMember({ name, ids }: Member, people: Person[]): Addressee {
  const peopleCalled = (words: string[]): Person[] =>
    people.filter(({ id, aliases }) => [id, ...aliases].some((own) => words.map(foldName).includes(foldName(own))));
  const inSheet = [peopleCalled(ids), peopleCalled([name])].find((found) => found.length === 1)?.[0];
  const id = ids.find((own) => !EMAIL.test(own)) ?? inSheet?.id ?? '';
  // The account's address is the last; the number before it is whatever the student typed.
  return { name, id, email: emailAmong([...ids.toReversed(), ...(inSheet?.aliases ?? [])]) };
}

function emailAmong(words: string[]): string | undefined {
  return words.find((word) => EMAIL.test(word));
}
