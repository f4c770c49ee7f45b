import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { UsageError } from '../../api/errors.ts';
import type { CommandSubmission, SubmittedFile } from '../../api/submission.ts';
import { shellWord } from '../../api/words.ts';
import { hashOf } from '../hash.ts';
import { findTool, installationOf } from '../tools.ts';
import { createWorkspace, writeReadable } from '../workspace.ts';
import { isScript } from './formats.ts';

const MOST_MODULES = 200;

/** A program that speaks the protocol. It may read what its command names, the modules beside that, and `allowed`. */
export function openCommand(words: string[], allowed: string[] = []): CommandSubmission {
  const [name = '', ...rest] = words;
  const program = findTool(name);
  if (!program) throw new UsageError(`${name}: no such program, or it is not executable`);
  const missing = allowed.find((path) => !existsSync(path));
  if (missing) throw new UsageError(`${missing}: no such file or folder`);
  const named = rest.filter((word) => word !== '' && existsSync(word)).map((word) => resolve(word));
  const files = named.filter((path) => statSync(path).isFile());
  const interpreter = findTool(interpreterOf(readFileSync(program))[0] ?? '');
  return {
    kind: 'command',
    name: words.map(shellWord).join(' '),
    hash: hashOf(...words, ...(files.length > 0 ? files : [program]).map((path) => readFileSync(path))),
    notes: [],
    command: [program, ...rest],
    readable: [
      ...[program, ...(interpreter ? [interpreter] : [])].flatMap(installationOf),
      ...named,
      ...files.flatMap(modulesBeside),
      ...allowed.map((path) => resolve(path)),
    ],
  };
}

/** The words of a `#!` line, less a leading `env`. */
export function interpreterOf(bytes: Buffer): string[] {
  if (!isScript(bytes)) return [];
  const words = (bytes.toString('utf8', 2, 256).split('\n')[0] ?? '').trim().split(/\s+/);
  return words[0]?.endsWith('/env') ? words.slice(1).filter((word) => word !== '-S') : words;
}

function modulesBeside(file: string): string[] {
  const kind = extname(file);
  if (kind === '') return [];
  return readdirSync(dirname(file), { withFileTypes: true })
    .filter((entry) => entry.isFile() && extname(entry.name) === kind)
    .slice(0, MOST_MODULES)
    .map((entry) => join(dirname(file), entry.name));
}

/** A script that is in memory, with the files beside it. They get a folder of their own, so it sees nobody else's. */
export function openScript(script: SubmittedFile, files: SubmittedFile[]): CommandSubmission {
  const folder = createWorkspace();
  for (const { path, bytes } of files) writeReadable(join(folder, path), bytes);
  return openCommand([...interpreterOf(script.bytes), join(folder, script.path)], [folder]);
}
