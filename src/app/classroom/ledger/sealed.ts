import { isPlainObject } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { readIfThere, writeWhole } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import { LEDGER_VERSION } from './record.ts';

/** What cannot be worked out again is stored twice, with a hash of itself, so that either file restores the other. */
export interface Twins {
  path: string;
  copy: string;
}

export interface Unsealed<Content> {
  content: Content | undefined;
  /** The first of the two is there and spoilt, or has gone while its copy has not. */
  isDamaged: boolean;
}

export function writeSealed({ path, copy }: Twins, content: object): void {
  const text = JSON.stringify({ ...content, seal: hashOf(JSON.stringify(content)) });
  writeWhole(path, text);
  writeWhole(copy, text);
}

/** Mends whichever of the two needs it. `migrate` is asked about a file that has no seal. */
export function readSealed<Content>(
  { path, copy }: Twins,
  migrate: (stored: unknown) => Content | undefined = () => undefined,
): Unsealed<Content> {
  const [first, second] = [readIfThere(path), readIfThere(copy)];
  const content = unseal<Content>(path, first);
  if (first && content) {
    if (!second?.equals(first)) writeWhole(copy, first);
    return { content, isDamaged: false };
  }
  const restored = unseal<Content>(copy, second);
  if (second && restored) {
    writeWhole(path, second);
    return { content: restored, isDamaged: true };
  }
  const migrated = migrate(jsonIn(first));
  return { content: migrated, isDamaged: !migrated && Boolean(first ?? second) };
}

export function jsonIn(bytes: Buffer | undefined): unknown {
  try {
    return bytes && JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

function unseal<Content>(path: string, bytes: Buffer | undefined): Content | undefined {
  const stored = jsonIn(bytes);
  if (!isPlainObject(stored)) return undefined;
  const { seal, ...content } = stored;
  const isWhole = seal === hashOf(JSON.stringify(content));
  if ((isWhole || seal === undefined) && content.formatVersion > LEDGER_VERSION)
    throw new UsageError(`${path} was written by a later version of grade`);
  return isWhole ? (content as Content) : undefined;
}
