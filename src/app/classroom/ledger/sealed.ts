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

/** Only a run that holds the folder's lock may write in it. */
export type Access = 'mending' | 'read-only';

export interface Unsealed<Content> {
  content: Content | undefined;
  /** The first of the two is spoilt, older than its copy, or gone while its copy is not. */
  isDamaged: boolean;
}

export function writeSealed({ path, copy }: Twins, content: object): void {
  const dated = { ...content, sealedAt: Date.now() };
  const text = JSON.stringify({ ...dated, seal: hashOf(JSON.stringify(dated)) });
  writeWhole(path, text);
  writeWhole(copy, text);
}

/** The later of the two that is whole counts, and mends the other. `migrate` is asked about a file that has no seal. */
export function readSealed<Content>(
  { path, copy }: Twins,
  access: Access,
  migrate: (stored: unknown) => Content | undefined = () => undefined,
): Unsealed<Content> {
  const [first, second] = [readIfThere(path), readIfThere(copy)];
  const own = unseal<Content>(path, first);
  if (own && first && second?.equals(first)) return { content: own.content, isDamaged: false };
  const other = unseal<Content>(copy, second);
  if (own && first && own.sealedAt >= (other?.sealedAt ?? 0)) {
    if (access === 'mending') writeWhole(copy, first);
    return { content: own.content, isDamaged: false };
  }
  if (other && second) {
    if (access === 'mending') writeWhole(path, second);
    return { content: other.content, isDamaged: true };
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

function unseal<Content>(path: string, bytes: Buffer | undefined): { content: Content; sealedAt: number } | undefined {
  const stored = jsonIn(bytes);
  if (!isPlainObject(stored)) return undefined;
  const { seal, ...dated } = stored;
  const { sealedAt, ...content } = dated;
  const isWhole = seal === hashOf(JSON.stringify(dated));
  if ((isWhole || seal === undefined) && content.formatVersion > LEDGER_VERSION)
    throw new UsageError(`${path} was written by a later version of grade`);
  return isWhole ? { content: content as Content, sealedAt } : undefined;
}
