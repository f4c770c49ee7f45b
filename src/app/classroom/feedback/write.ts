import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { group } from 'd3-array';
import { count } from '../../../api/words.ts';
import type { GradedClass } from '../graded-class.ts';
import { letTimersRun } from '../ledger/lock.ts';
import { FEEDBACK, FEEDBACK_BY_MAIL } from '../ledger/outputs.ts';
import type { Store } from '../ledger/store.ts';
import { rosterOf } from '../remembered-roster.ts';
import { canvasOf } from './canvas.ts';
import { entryOf } from './forms.ts';
import { MAIL_MERGE, mailEntries, namesWithoutEmail } from './mail-merge.ts';
import { moodleOf } from './moodle.ts';
import type { Platform } from './platform.ts';
import { type Recipient, recipientsOf, type Shortfall } from './recipients.ts';
import { writeZip, type ZipEntry } from './zip.ts';

/** Where a list may be the whole class. The mail-merge table and the class page have everyone. */
const MOST_NAMED = 30;

/** Writes the feedback for the class's platform, or for a mail merge. Gives the lines that staff are told. */
export async function writeFeedback(graded: GradedClass): Promise<string[]> {
  const { folder, store } = graded.ledger;
  const [path, mailPath] = [join(folder, FEEDBACK), join(folder, FEEDBACK_BY_MAIL)];
  rmSync(mailPath, { force: true });
  const { recipients, leftOut } = recipientsOf(graded);
  const platform = platformOf(graded);
  const { entries, reached, unreached } = await sorted(recipients, platform, store);
  const others = recipients.filter((recipient) => !reached.has(recipient));
  const cannotReach = listsOf(unreached, (reason) => `${platform?.name}'s upload cannot reach these, since ${reason}`);

  const lines: string[] = [];
  if (platform && reached.size > 0) {
    if (others.length > 0) await writeZip(mailPath, mailEntries(others, store));
    await writeZip(path, entries);
    lines.push(`Feedback on ${count(reached.size, 'hand-in')}, for ${platform.name}: ${path}`);
    lines.push(...platform.advice([...reached]), ...cannotReach);
    if (others.length > 0) lines.push(`Their pages are in ${mailPath}.`, ...mailAdvice(others));
  } else if (others.length > 0) {
    await writeZip(path, mailEntries(others, store));
    const warning = platform ? `, and not for ${platform.name}` : '';
    lines.push(`Feedback on ${count(others.length, 'hand-in')}, to send by mail${warning}: ${path}`);
    lines.push(...mailAdvice(others), ...cannotReach);
  } else lines.push(`There is no feedback to hand back, so ${path} was not written.`);

  const unfinished = recipients.flatMap(({ row, awaits }) => (awaits ? { name: row.name, reason: awaits } : []));
  lines.push(...listsOf(unfinished, (reason) => `Included, but not final, ${reason}`, MOST_NAMED));
  lines.push(...listsOf(leftOut, (reason) => `Left out, since ${reason}`));
  return lines.map((line, index) => (index === 0 ? line : `  ${line}`));
}

/** Where downloads from both are in one class, that of the most students. */
function platformOf({ ledger: { store }, settings }: GradedClass): Platform | undefined {
  const { records } = store;
  const studentsFrom = (layout: string): number => records.filter(({ key }) => key.startsWith(`${layout} `)).length;
  if (studentsFrom('moodle') > studentsFrom('canvas'))
    return moodleOf(records, rosterOf(settings, undefined)?.platform === 'moodle');
  return studentsFrom('canvas') > 0 ? canvasOf(store) : undefined;
}

async function sorted(
  recipients: Recipient[],
  platform: Platform | undefined,
  store: Store,
): Promise<{ entries: ZipEntry[]; reached: Set<Recipient>; unreached: Shortfall[] }> {
  const entries: ZipEntry[] = [];
  const reached = new Set<Recipient>();
  const unreached: Shortfall[] = [];
  for (const recipient of recipients) {
    await letTimersRun();
    const address = platform?.addressOf(recipient);
    if (address && 'reason' in address) unreached.push({ name: recipient.row.name, reason: address.reason });
    else if (address) {
      entries.push(...address.paths.map((path) => entryOf(path, address.form, recipient, store)));
      reached.add(recipient);
    }
  }
  return { entries, reached, unreached };
}

function mailAdvice(recipients: Recipient[]): string[] {
  const lacking = namesWithoutEmail(recipients);
  return [
    `Unzip it, and give ${MAIL_MERGE} to a mail merge; each row names the page to attach. Never send the zip itself.`,
    ...(lacking.length > 0
      ? [`No e-mail address in the download or the gradebook (${lacking.length}): ${someOf(lacking, MOST_NAMED)}`]
      : []),
  ];
}

/** A line for each reason. */
function listsOf(shortfalls: Shortfall[], headingOf: (reason: string) => string, most = Infinity): string[] {
  return [...group(shortfalls, ({ reason }) => reason)].map(([reason, alike]) => {
    const names = alike.map(({ name }) => name);
    return `${headingOf(reason)} (${names.length}): ${someOf(names, most)}`;
  });
}

function someOf(names: string[], most: number): string {
  return [...names.slice(0, most), ...(names.length > most ? [`and ${names.length - most} more`] : [])].join('; ');
}
