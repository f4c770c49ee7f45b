import { existsSync, readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { UsageError } from '../../api/errors.ts';
import type { Scenario } from '../../api/scenario.ts';
import { writeWhole } from '../../host/files.ts';
import type { Assignment } from '../assignment.ts';
import { formatGolden, goldenPathOf, REFERENCE_ORIGIN } from './golden.ts';
import { readScenarios } from './suite.ts';

export interface Draft {
  title: string;
  rules: string[];
  script: unknown;
}

export function scenarioText({ title, rules, script }: Draft, { game, settings }: Assignment): string {
  const heading = stringify({ title, assignment: game.name }, { lineWidth: 0 });
  return `${heading}rules: [${rules.join(', ')}]\n${stringify(game.scenario.write(script, settings), { lineWidth: 0, blockQuote: 'literal' })}`;
}

/** Writes a scenario and its golden. Another scenario that is already there is never replaced. */
export function saveScenario(path: string, draft: Draft, assignment: Assignment): Scenario {
  const text = scenarioText(draft, assignment);
  if (existsSync(path) && readFileSync(path, 'utf8') !== text)
    throw new UsageError(`${path} exists already; choose another name`);
  writeWhole(path, text);
  const { loaded, problems } = readScenarios([path], () => assignment);
  const scenario = loaded[0]?.scenario;
  if (!scenario) throw new Error(`the saved scenario does not load: ${problems.join('; ')}`);
  const transcript = assignment.game.replay(scenario.script, assignment.settings);
  writeWhole(goldenPathOf(path), formatGolden({ origin: REFERENCE_ORIGIN, scenarioHash: scenario.hash, transcript }));
  return scenario;
}

/** `folder/name.yaml`, with a number added if a different scenario has that name. */
export function freePath(folder: string, name: string, text: string): string {
  for (let number = 1; ; number++) {
    const path = `${folder.replace(/\/$/, '')}/${name}${number > 1 ? `-${number}` : ''}.yaml`;
    if (!existsSync(path) || readFileSync(path, 'utf8') === text) return path;
  }
}
