import { uniq } from 'es-toolkit';
import type { SubmittedFile } from '../../api/submission.ts';
import { dryRunOfMake } from '../cpp/make.ts';
import { isMakefile } from '../cpp/roles.ts';
import type { BuildSite } from '../cpp/site.ts';

/** The `-D` flags with which plain `make` would compile. The code may well need them, and is built without its Makefile. */
export async function macrosOfMakefile(site: BuildSite, files: SubmittedFile[]): Promise<string[]> {
  const makefile = files.find(({ path, bytes }) => isMakefile(path) && !path.includes('/') && bytes.includes('-D'));
  const commands = makefile ? await dryRunOfMake(site, makefile.path, files) : '';
  return uniq([...commands.matchAll(/\s-D ?(\w+(?:=[\w.+-]+)?)(?=\s)/g)].map(([, macro]) => `-D${macro}`));
}
