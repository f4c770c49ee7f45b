import { describe, expect, test } from 'vitest';
import { gradeJson, lostRules, testOnLinux } from '../support/index.ts';
import { executableOf, sourceWith } from '../support/pacman.ts';
import { freshMistakes, readings, realMistakes } from './planted.ts';

const onLinux = testOnLinux();
const gradeBuilt = async (edits) => gradeJson([await executableOf(sourceWith(edits))]);

describe('every allowed reading gets full marks', () => {
  onLinux.each(readings)('$name', async ({ edits }) => {
    expect(await gradeBuilt(edits)).toMatchObject({ score: 120, exitCode: 0 });
  });

  test('all of them at once, as source', async () => {
    const { edits } = readings.find(({ name }) => name.startsWith('every reading'));
    expect(await gradeJson([sourceWith(edits)])).toMatchObject({ score: 120, brokenRules: [] });
  });
});

describe('every mistake seen in real solutions loses points', () => {
  onLinux.each(realMistakes)('$name', async ({ edits, rule, undefinedBehaviour }) => {
    const report = await gradeJson([sourceWith(edits)]);
    expect(report.score).toBeLessThan(120);
    expect(report.exitCode).toBe(1);
    if (rule === 'global-variable') expect(report.deductions[0].reason).toBe(rule);
    else if (undefinedBehaviour) expect(report.brokenRules).toContain('memory-safety');
    else {
      expect(lostRules(report)).toEqual([rule]);
      // Only source can prove that the other games fail for the same cause, and so set them aside.
      expect((await gradeBuilt(edits)).rules).toEqual(report.rules);
    }
  });
});

onLinux(
  'mistakes written apart from the catalogue all lose points, and nine in ten are named',
  { timeout: 1_800_000 },
  async () => {
    const misnamed = [];
    let outsideCatalogue = 0;
    for (const { name, rule, edits } of freshMistakes) {
      const report = await gradeBuilt(edits);
      expect(report.score, name).toBeLessThan(120);
      expect(report.score, name).toBeGreaterThanOrEqual(90);
      if (report.brokenRules[0] !== rule) misnamed.push(name);
      if (report.causes.some((cause) => !cause.mistake)) outsideCatalogue++;
    }
    expect(outsideCatalogue).toBeGreaterThanOrEqual(20);
    expect(misnamed.length, misnamed.join('\n')).toBeLessThanOrEqual(freshMistakes.length / 10);
  },
);
