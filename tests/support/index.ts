import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa, execaSync } from 'execa';
import { strToU8, zipSync } from 'fflate';
import { test } from 'vitest';
import { packagePath } from '../../src/host/package.ts';

export const BIN = packagePath('dist', 'grade.js');
export const example = (...parts) => packagePath('examples', ...parts);

/** Runs the bundled command as a user would. */
export function grade(words, options = {}) {
  const env = { NODE_EXTRA_CA_CERTS: '', ...options.env };
  return execa(process.execPath, [BIN, ...words], { reject: false, all: true, ...options, env });
}

export async function gradeJson(words, options = {}) {
  const { stdout, stderr, exitCode } = await grade(['--format', 'json', ...words], options);
  if (!stdout) throw new Error(`no report; exit ${exitCode}: ${stderr}`);
  return { ...JSON.parse(stdout), exitCode, stderr };
}

/** A new folder holding the given files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function fileWith(name, content) {
  return join(folderWith({ [name]: content }), name);
}

export function filesOf(folder) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

export function zipOf(files) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** The files with each `[name, old, new]` applied. An edit that misses is an error, or its test would prove nothing. */
export function edited(files, edits) {
  const result = { ...files };
  for (const [name, before, after] of edits) {
    if (!result[name].includes(before)) throw new Error(`${name} does not hold: ${before}`);
    result[name] = result[name].replace(before, () => after);
  }
  return result;
}

/** `test` where the command works. Otherwise a visible skip for a user, and a failure in CI. */
export function testIfWorks(program, ...words) {
  if (!execaSync(program, words, { reject: false }).failed) return test;
  if (!process.env.CI) return test.skip;
  throw new Error(`CI needs "${[program, ...words].join(' ')}" to work`);
}

export const testWithPython = () => testIfWorks('python3', '--version');
export const testWithSandbox = () => testIfWorks('bwrap', '--unshare-all', '--ro-bind', '/', '/', 'true');
export const testOnLinux = () => testIfWorks('test', '-d', '/proc/self');

export const lostRules = (report) => [
  ...new Set(report.rules.filter((rule) => rule.points < rule.maxPoints).map(({ id }) => id)),
];
export const failures = (report) =>
  report.checks.filter(({ scored, verdict }) => scored && !['passed', 'skipped'].includes(verdict));
export const shownFailure = (report, index = 0) => report.checks.find(({ id }) => id === report.causes[index].check);
