import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Directory, Finding } from './marks/directory.ts';
import type { Objection } from './objection.ts';

/** The hint file of each student who has one, by slug. A file is named after its student, as a row of marks is. */
export function findHints(
  folder: string,
  directory: Directory,
): { hints: Map<string, string>; objections: Objection[] } {
  const hints = new Map<string, string>();
  const objections: Objection[] = [];
  const names = existsSync(folder)
    ? readdirSync(folder).filter(
        (name) => !/^\.|~$|^readme/i.test(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile(),
      )
    : [];
  for (const name of names.sort()) {
    const path = join(folder, name);
    const stem = name.replace(/(\.ya?ml)?(\.txt)?$/i, '');
    const found: Finding = directory.slugs.includes(stem) ? { slug: stem, name: stem } : directory.find(stem, '');
    // It could only settle what is pending, and such a grade waits anyway.
    if (!('slug' in found)) objections.push({ text: `${path}: ${found.why}`, holds: [] });
    else if (hints.has(found.slug))
      objections.push({ text: `${path}: a second hint file for ${found.name}`, holds: [found.slug] });
    else hints.set(found.slug, resolve(path));
  }
  return { hints, objections };
}
