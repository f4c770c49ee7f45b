import { readdirSync, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { attempt, uniq } from 'es-toolkit';
import { listed, shellWord } from '../../api/words.ts';
import { ASSIGNMENT_FILE } from '../../core/assignment.ts';
import { MOST_YAML_BYTES } from '../../core/yaml-file.ts';
import { decodeLines } from '../../host/decode.ts';
import { isWithin } from '../../host/files.ts';
import { packagePath } from '../../host/package.ts';
import { enclosingFolder, folderArgument } from '../games/assignments.ts';
import { warn } from './terminal.ts';

const MOST_NAMED = 3;
const MOST_ENTRIES = 1000;

/** For a run that names no assignment. A kit is only pointed out and never loaded, since a submission could bring its own. */
export function warnOfUnusedKit(submission = '.'): void {
  const kits = kitsNear([resolve('.'), resolve(submission)]).slice(0, MOST_NAMED);
  const names = kits.map((folder) => shellWord(folderArgument(folder)));
  if (names.length === 0) return;
  const [subject, which] = names.length > 1 ? ['kits in', 'one'] : ['kit in', 'it'];
  warn(
    `the ${subject} ${listed(names)} ${names.length > 1 ? 'are' : 'is'} not in use, so this run goes by the built-in rules. If ${which} came from your course, add ${listed(
      names.map((name) => `--assignment ${name}`),
      'or',
    )}`,
  );
}

/** Around, inside or beside any of the paths. */
function kitsNear(paths: string[]): string[] {
  const around = paths.flatMap((path) => enclosingFolder(path) ?? []);
  // What lies in the folder that everyone shares has nothing to do with this work.
  const parents = uniq([...paths, ...paths.map(dirname)]).filter((folder) => ![tmpdir(), '/tmp'].includes(folder));
  const beside = parents.flatMap((folder) => {
    const [, names] = attempt(() => readdirSync(folder));
    return (names ?? []).slice(0, MOST_ENTRIES).map((name) => join(folder, name));
  });
  return uniq([...around, ...beside]).filter((folder) => !isWithin(folder, packagePath('cases')) && isKit(folder));
}

/** Other tools have files of this name too. */
function isKit(folder: string): boolean {
  const path = join(folder, ASSIGNMENT_FILE);
  const [, hasGame] = attempt(() => {
    const facts = statSync(path);
    return facts.isFile() && facts.size <= MOST_YAML_BYTES && /\bgame["']?\s*:/i.test(decodeLines(readFileSync(path)));
  });
  return hasGame === true;
}
