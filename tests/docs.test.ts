import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../src/host/package.ts';
import { PAGES, textOf } from './support/docs.ts';
import { mismatchOf } from './support/shown-output.ts';

describe("an example's output", () => {
  const PRINTED = 'Score 2/3 (in 0.4 s)\n\n  turn 1\n  turn 2\n  turn 1\nDone.\n';

  test.each([
    ['the whole of it', PRINTED],
    ['a cut at the start', '…\nDone.'],
    ['a cut at the end', 'Score 2/3 (in 0.4 s)\n…'],
    ['an indented cut in the middle', 'Score 2/3 (in 0.4 s)\n  …\nDone.'],
    ['a cut of no lines', `…\n${PRINTED}…`],
    ['a cut that passes over an equal line', '…\n  turn 1\nDone.'],
    ['a cut within a line', 'Score 2/3 (in … s)\n…'],
    ['blanks at the end of a line', '…\nDone.  \n\n'],
  ])('may be shown as %s', (_, shown) => expect(mismatchOf(shown, PRINTED)).toBeUndefined());

  test.each([
    ['a part of a line', 'Score 2/3\n…', 'shown, but not printed there: Score 2/3'],
    ['a line without its indent', '…\nturn 1\n…', 'shown, but not printed there: turn 1'],
    ['only its end', 'Done.', 'shown, but not printed there: Done.'],
    ['only its start', '…\n  turn 2', 'printed, but not shown:   turn 1'],
    ['nothing', '', 'printed, but not shown: Score 2/3 (in 0.4 s)'],
    ['lines without the empty one between', 'Score …\n  turn 1\n…', 'shown, but not printed there:   turn 1'],
    ['lines out of order', '…\nDone.\n…\n  turn 2\n…', 'shown, but not printed there:   turn 2'],
    ['one line twice', '…\nDone.\n…\nDone.', 'shown, but not printed there: Done.'],
    ['a cut within a line that spans several', 'Score…Done.', 'shown, but not printed there: Score…Done.'],
    ['a regular expression', '…\nD.ne.', 'shown, but not printed there: D.ne.'],
  ])('may not be shown as %s', (_, shown, mismatch) => expect(mismatchOf(shown, PRINTED)).toBe(mismatch));

  test('is empty only for a silent command', () => {
    expect(mismatchOf('', '')).toBeUndefined();
    expect(mismatchOf('Done.', '')).toBe('shown, but not printed there: Done.');
  });
});

const proseOf = (page) => textOf(page).replace(/^```[\s\S]*?^```/gm, '');

/** As GitHub makes them. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each(PAGES)('the links in %s lead to a file, and to a heading in it', (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
