import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodeProblem, OLDEST_NODE } from '../../src/host/node-version.ts';
import { packagePath } from '../../src/host/package.ts';
import { fileWith, grade } from '../support/index.ts';

test('the oldest Node is the one that engines states', () => {
  expect(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).engines.node).toBe(`>=${OLDEST_NODE}`);
  const versions = ['12.22.9', '18.20.5', '20.4.9', '20.5.0', '20.10.0', '22.0.0'];
  expect(versions.filter(nodeProblem)).toEqual(['12.22.9', '18.20.5', '20.4.9']);
});

test('an older Node gets one sentence', async () => {
  const older = fileWith('older.cjs', "Object.defineProperty(process.versions, 'node', { value: '18.19.1' });");
  expect(await grade(['doctor'], { env: { NODE_OPTIONS: `--require ${older}` } })).toMatchObject({
    exitCode: 3,
    all: expect.stringMatching(/^error: grade needs Node 20.5 or later, and this is Node 18.19.1.*$/),
  });
});
