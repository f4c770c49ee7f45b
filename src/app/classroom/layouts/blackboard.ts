import { group } from 'd3-array';
import { sortBy, uniq } from 'es-toolkit';
import { GraderError, UsageError } from '../../../api/errors.ts';
import { count, listed } from '../../../api/words.ts';
import { decodeLines } from '../../../host/decode.ts';
import type { Item } from './items.ts';
import { type Claim, type Reading, withDoubts } from './reading.ts';

const NAME = /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)?$/s;
/** Labels are in the course's language, so a receipt's lines are known by their shape. */
const PERSON = /^[^:：\n]+[:：][ \t]*(.*?)[ \t]*\(([^()\n]+)\)[ \t]*$/m;
const FIELD = /^[^:：\n]+[:：][ \t]*(.+?)[ \t]*$/gm;
const LARGEST_RECEIPT = 2 ** 20;

interface Attempt {
  /** `<title>_<username>`, either of which may hold `_`. */
  prefix: string;
  time: string;
  receipt: Item | undefined;
  parts: Claim['parts'];
  /** The files that the receipt lists and the download lacks. */
  missing: string[];
  person?: { name: string; username: string };
  title?: string | undefined;
}

export function fitsBlackboard({ name }: Item): boolean {
  return NAME.test(name);
}

export async function readBlackboard(items: Item[]): Promise<Reading> {
  const attempts: Attempt[] = [];
  const byAttempt = group(items, ({ name }) => NAME.exec(name)?.slice(1, 3).join('/'));
  for (const own of byAttempt.values()) attempts.push(await attemptOf(own));
  const stated = sortBy(
    uniq(attempts.flatMap(({ title }) => title ?? [])).map((title) => ({ title })),
    [({ title }) => -title.length],
  );
  const common = commonTitle(attempts.map(({ prefix }) => prefix));
  const owned = attempts.map((attempt) => {
    const { prefix } = attempt;
    const known = attempt.title ?? stated.find(({ title }) => prefix.startsWith(`${title}_`))?.title;
    const title = known ?? common ?? prefix.replace(/_[^_]*$/, '');
    const isGuess = known === undefined && prefix.split('_').length > 2;
    return { ...attempt, title, owner: prefix.slice(title.length + 1), isGuess };
  });
  const claims = [...group(owned, ({ owner }) => owner)].map(([owner, own]) => {
    const titles = uniq(own.map(({ title }) => title));
    return withDoubts(
      { ...claimOf(owner, sortBy(own, ['time'])), task: own.find(({ isGuess }) => !isGuess)?.title },
      ...(titles.length > 1 ? [`The attempts are at different assignments: ${listed(titles)}.`] : []),
      ...(own.every(({ isGuess }) => isGuess)
        ? [`No receipt says where the title ends in ${own[0]?.prefix}. The username was taken to be ${owner}.`]
        : []),
    );
  });
  return { claims, strays: [] };
}

async function attemptOf(items: Item[]): Promise<Attempt> {
  const [, prefix = '', time = ''] = NAME.exec(items[0]?.name ?? '') ?? [];
  const start = `${prefix}_attempt_${time}`;
  const receipt = items.find(({ name, isFolder }) => !isFolder && name === `${start}.txt`);
  const text = receipt ? await textOf(receipt) : '';
  const fields = [...text.matchAll(FIELD)].map(([, value = '']) => value);
  const parts = items
    .filter((item) => item !== receipt)
    .map((item) => {
      // Blackboard respells some characters. The receipt has the student's spelling on the line before its own.
      const original = fields[fields.indexOf(item.name) - 1];
      const path = item.name.slice(start.length + 1) || (item.isFolder ? '' : item.name);
      const isSameFile = original && !/[/\\]/.test(original) && extensionOf(original) === extensionOf(path);
      return { item, path: isSameFile ? original : path };
    });
  const present = new Set(items.map(({ name }) => name.normalize()));
  const missing = fields.filter((value) => value.startsWith(`${start}_`) && !present.has(value.normalize()));
  const attempt = { prefix, time, receipt, parts, missing };
  const [, name = '', username] = PERSON.exec(text) ?? [];
  if (username && prefix.endsWith(`_${username}`))
    return { ...attempt, person: { name, username }, title: prefix.slice(0, -username.length - 1) };
  // A group's files carry the group's name.
  const title = fields.find((value) => prefix.startsWith(`${value}_`));
  const team = fields.find((value) => prefix.endsWith(`_${value}`));
  return { ...attempt, title: title ?? (team && prefix.slice(0, -team.length - 1)) };
}

function extensionOf(name: string): string | undefined {
  return /\.[^.]+$/.exec(name)?.[0];
}

/** A receipt that cannot be read counts as missing, so that it does not stop the class. */
async function textOf(receipt: Item): Promise<string> {
  try {
    const [entry] = receipt.entries();
    return entry && entry.size <= LARGEST_RECEIPT ? decodeLines(await entry.read()) : '';
  } catch (error) {
    if (error instanceof GraderError || error instanceof UsageError) return '';
    throw error;
  }
}

function commonTitle(prefixes: string[]): string | undefined {
  let title = prefixes[0] ?? '';
  while (title && !prefixes.every((prefix) => prefix.startsWith(`${title}_`))) title = title.replace(/_?[^_]*$/, '');
  return title || undefined;
}

function claimOf(owner: string, attempts: Attempt[]): Claim {
  const { time, receipt, parts, missing } = attempts.at(-1) as Attempt;
  const earlier = attempts.slice(0, -1);
  const submitted = timeOf(time);
  const claim: Claim = {
    key: `blackboard ${owner}`,
    name: attempts.findLast(({ person }) => person)?.person?.name || owner,
    id: owner,
    isMarkedLate: false,
    submitted,
    sequence: Number(time.replaceAll('-', '')),
    // Text that was typed in is all in the receipt.
    parts: parts.length === 0 && receipt ? [{ item: receipt, path: 'submission.txt' }] : parts,
    notes:
      earlier.length > 0
        ? [
            `Graded the attempt of ${submitted}, and not the ${count(earlier.length, 'earlier one')} (${listed(earlier.map((one) => timeOf(one.time)))}).`,
          ]
        : [],
  };
  return withDoubts(
    claim,
    ...missing.map((name) => `The receipt lists ${name}, which the download lacks.`),
    ...(parts.length === 0 && earlier.some((one) => one.parts.length > 0)
      ? [`The last attempt, of ${submitted}, has no files, though an earlier one has.`]
      : []),
  );
}

function timeOf(time: string): string {
  return `${time.slice(0, 10)}T${time.slice(11).replaceAll('-', ':')}`;
}
