import { posix } from 'node:path';
import { uniq } from 'es-toolkit';
import { UnknownVersion } from '../../../api/errors.ts';
import type { SourceSubmission } from '../../../api/submission.ts';
import { listed } from '../../../api/words.ts';
import { isPartOfAnother, programsIn } from '../programs.ts';
import { distinctVersions, findVersions, isWithin, placesOf, type Version } from './find.ts';
import type { Course } from './rivals.ts';

export interface Candidate {
  name: string;
  /** With this version's files alone, and a note of what was left out. */
  submission: SourceSubmission;
}

const ARCHIVE = /\.(zip|tar|tgz|tar\.\w+)(?=\/|$)/g;

/** The version that `use` names, or else all that a person could mean, the likeliest first. There is at least one. */
export function versionsToGrade(submission: SourceSubmission, course: Course, use?: string): Candidate[] {
  const all = findVersions(submission.files, course);
  const distinct = distinctVersions(all);
  const chosen = use === undefined ? distinct : namedBy(use, submission, all);
  if (chosen.length === 0) {
    const isOpen = use !== undefined && course.entryPoint === 'main';
    return [{ name: submission.name, submission: isOpen ? withProgramsNamed(use, submission) : submission }];
  }
  return chosen.map(({ name, files, leftOut, notes }) => {
    const others = listed(leftOut);
    const told =
      use !== undefined
        ? [`Graded ${name}, as chosen, and left out ${others}.`]
        : chosen.length === 1
          ? [`Graded ${name}, and left out ${others}: a copy, a template or a scrap is no other version.`]
          : [];
    return { name, submission: { ...submission, files, notes: [...submission.notes, ...told, ...notes] } };
  });
}

/** Programs that were not taken for versions can be chosen between too, should the build prefer the wrong one. */
function withProgramsNamed(use: string, submission: SourceSubmission): SourceSubmission {
  const places = placesNamed(use, submission);
  const programs = programsIn(submission.files);
  const mains = programs.map(({ main }) => main).filter((main) => !isPartOfAnother(main, programs));
  const others = mains.filter(({ path }) => !places.some((place) => place === '' || isWithin(path, place)));
  if (others.length === 0 || others.length === mains.length) return submission;
  return {
    ...submission,
    files: submission.files.filter((file) => !others.includes(file)),
    notes: [...submission.notes, `Left out ${listed(others.map(({ path }) => path))}, since ${use} was chosen.`],
  };
}

function namedBy(use: string, submission: SourceSubmission, all: Version[]): Version[] {
  const choices = distinctVersions(all).map(({ name }) => name);
  const refusal = (fault: string): UnknownVersion => {
    const advice =
      choices.length > 1 ? `Choose ${listed(choices, 'or')}.` : 'There is one version only, so no choice is needed.';
    return new UnknownVersion(`use "${use}" ${fault} in ${submission.name}. ${advice}`, choices);
  };
  const places = placesNamed(use, submission);
  if (places.length === 0) throw refusal('names no file or folder');
  if (all.length === 0) return [];
  const isNamed = (path: string): boolean => places.some((place) => place === '' || isWithin(path, place));
  const seeded = all.filter(({ seed }) => isNamed(seed.path));
  const holding = all.filter(({ files }) => files.some(({ path }) => isNamed(path)));
  const meant = distinctVersions(seeded.length > 0 ? seeded : holding);
  if (meant.length !== 1) throw refusal(meant.length > 1 ? 'fits more than one version' : 'is part of no version');
  return meant;
}

/** The files and folders that a person's words fit best. The whole hand-in is `''`. */
function placesNamed(use: string, { name, outerFolder = '', files }: SourceSubmission): string[] {
  const places = uniq(files.flatMap(({ path }) => placesOf(path)));
  const tidy = (path: string): string =>
    posix.normalize(path.trim().replaceAll('\\', '/').normalize('NFC')).replace(/^\/+|\/+$|^\.\/?$/g, '');
  const folded = (path: string): string => tidy(path).toLowerCase();
  for (const spell of [tidy, folded, (path: string): string => folded(path).replace(ARCHIVE, '')]) {
    const outer = spell(`${name}/${outerFolder}`).split('/');
    const parts = spell(use).split('/');
    // Only folders that really lay around the files are passed over, or a misspelt one would choose the wrong version.
    const firstInner = parts.findIndex((part) => !outer.includes(part));
    const readings = Array.from({ length: (firstInner < 0 ? parts.length : firstInner) + 1 }, (_, skipped) =>
      parts.slice(skipped).join('/'),
    );
    const fits = [
      ...readings.map((reading) => places.filter((place) => spell(place) === reading)),
      places.filter((place) => spell(place).endsWith(`/${spell(use)}`)),
      readings.includes('') ? [''] : [],
    ].find(({ length }) => length > 0);
    if (fits) return fits;
  }
  return [];
}
