import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { codeOf } from '../../../kit/cpp/roles.ts';
import { definesFunction } from '../../../kit/cpp/source-text.ts';
import { withWordsReplaced } from '../names.ts';
import type { ApiFunction } from './api.ts';

/**
 * Work that keeps an old name may not compile with this year's header or io.cpp. This gives a way to put the old name
 * back in the files that only declare or call the function; nothing if the work keeps none.
 */
export function formerNamesMend(
  handedIn: SubmittedFile[],
  api: ApiFunction[],
): ((file: SubmittedFile) => SubmittedFile) | undefined {
  const sources = handedIn.filter(({ path }) => isSource(path));
  const isOffered = (name: string): boolean =>
    sources.some((file) => definesFunction(codeOf(file).replace(/\bstatic\b[^;{}()]*\(/g, '('), name));
  const kept = api.flatMap(({ name, names }) => {
    const old = names.slice(1).find(isOffered);
    return old && !isOffered(name) ? [{ name, old }] : [];
  });
  if (kept.length === 0) return undefined;
  return (file) => {
    if (!isSource(file.path)) return file;
    // A private helper may happen to have the new name.
    const pairs = kept.flatMap(({ name, old }): [string, string][] =>
      definesFunction(codeOf(file), name) ? [] : [[name, old]],
    );
    return { ...file, bytes: Buffer.from(withWordsReplaced(file.bytes.toString('latin1'), pairs), 'latin1') };
  };
}
