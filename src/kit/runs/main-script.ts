import { posix } from 'node:path';
import { isCompilable, type SourceSubmission, type SubmittedFile } from '../../api/submission.ts';
import { importedPaths, languageOf } from '../../host/submission/scripts.ts';
import { hasFunction, isEditorsScrap, isNamedAsTest } from '../cpp/roles.ts';

const TOOLS_OWN = /(^|\/)(__init__|setup|conftest|[\w.-]+\.config)\.\w+$/;
const CALLED_MAIN = /(^|\/)(main|__main__|index)\.\w+$/i;
const READS_INPUT = /\binput\s*\(|\bstdin\b|\bargv\b|\bargparse\b|\bfileinput\b|readFileSync\(\s*0|\bopen\(0|__main__/;

/** The scripts that could be the program: none where C or C++ is, and several where nothing tells them apart. */
export function mainScriptsOf({ files, entry }: Pick<SourceSubmission, 'files' | 'entry'>): SubmittedFile[] {
  const named = files.filter(({ path }) => path === entry);
  if (named.length > 0) return named;
  const units = files.filter(({ path }) => isCompilable(path));
  if (units.some((file) => hasFunction(file, 'main'))) return [];
  const isApart = ({ path }: SubmittedFile): boolean => isNamedAsTest(path) || TOOLS_OWN.test(path);
  const scripts = files.filter(
    (file) => languageOf(file) && (units.length === 0 || (languageOf(file) !== 'other' && !isApart(file))),
  );
  const imported = new Set(scripts.filter((file) => !isApart(file)).flatMap(importedPaths));
  const signs: ((file: SubmittedFile) => boolean)[] = [
    (file) => languageOf(file) !== 'other',
    ({ path, bytes }) => bytes.length > 0 && !isEditorsScrap(path),
    (file) => !isApart(file),
    ({ path }) => !imported.has(path),
    ({ path }) => posix.normalize(mainOfPackage(files)) === path,
    ({ path }) => CALLED_MAIN.test(path),
    ({ bytes }) => READS_INPUT.test(bytes.toString('latin1')),
  ];
  return signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), scripts);
}

function mainOfPackage(files: SubmittedFile[]): string {
  return /"main"\s*:\s*"([^"]+)"/.exec(String(files.find(({ path }) => path === 'package.json')?.bytes))?.[1] ?? '';
}
