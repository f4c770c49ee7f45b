// Checks each claim that a report makes about the program, by other means than those that made it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from 'es-toolkit';
import { createWorkspace } from '../../src/host/workspace.ts';
import { codeOnly } from '../../src/kit/cpp/source-text.ts';
import { GRADE, run } from '../tools.ts';
import type { Edit } from './planting.ts';
import { grade, type Report } from './running.ts';
import type { Files } from './solutions.ts';

const PATTERN = /only when [^.]+/;

/** The built-in lab with games that no grade has met. */
const otherCourse = once(() => {
  const folder = join(createWorkspace(), 'course');
  run([...GRADE, 'init', 'pacman', folder]);
  const path = join(folder, 'assignment.yaml');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/games: \d+\s+seed: \d+/, 'games: 600\n  seed: 104729'));
  return folder;
});

/** Frames and results are quoted from the program's own replies. These are the claims that go beyond them. */
export async function falseSentences(files: Files, edits: Edit[], { causes }: Report): Promise<string[]> {
  const isGeneral = ({ mistake = '', explanation }: Report['causes'][number]): boolean =>
    PATTERN.test(explanation) || (mistake !== '' && !/^(memory-safety|end-game)|unset$/.test(mistake));
  const again = causes.some(isGeneral) ? (await grade(files, ['--assignment', otherCourse()])).report.causes : [];
  const told = again.map(({ explanation }) => explanation).join('\n');
  return causes.flatMap((cause) => {
    const { explanation } = cause;
    const claims = isGeneral(cause) ? (PATTERN.exec(explanation) ?? explanation.split('\n')) : [];
    const empty = /^(\w+) is (empty|not defined)/.exec(explanation)?.[1];
    const unset = /never sets (\w+)/.exec(explanation)?.[1];
    const isFalse =
      claims.some((claim) => !told.includes(claim)) ||
      (empty !== undefined && doesAnything(files, empty)) ||
      (unset !== undefined && !edits.some(({ was }) => was.includes(unset))) ||
      (explanation.includes('reaches its end') &&
        !edits.some(({ was }) => /\b(return|case|default|else|if)\b/.test(was)));
    return isFalse ? [explanation] : [];
  });
}

function doesAnything(files: Files, name: string): boolean {
  const body = new RegExp(String.raw`\b${name}\s*\([^;{}]*\)\s*\{([^}]*)`).exec(
    codeOnly(Object.values(files).join('\n')),
  );
  return /[(=]|\+\+|--/.test(body?.[1] ?? '');
}
