import { existsSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { Document, visit } from 'yaml';
import { UsageError } from '../../api/errors.ts';
import { visibleLine } from '../../api/visible.ts';
import { goldenPathOf } from '../../core/scenario/golden.ts';
import { refuseProgramsOwn } from '../../core/scenario/places.ts';
import { formatRecorded } from '../../core/scenario/recorded-golden.ts';
import { readScenarios } from '../../core/scenario/suite.ts';
import { type Dialogue, toTranscript } from '../../games/program/dialogue.ts';
import { GOLDEN_FORMAT } from '../../games/program/golden.ts';
import type { Work } from '../../games/program/running/prepare.ts';
import { type Script, writeScript } from '../../games/program/script.ts';
import { writeWhole } from '../../host/files.ts';
import type { ProgramAssignment } from './model.ts';

export interface Draft {
  title: string;
  hidden?: boolean;
  scored?: boolean;
  script: Script;
}

export function scenarioText({ script, ...fields }: Draft): string {
  const document = new Document({ ...fields, ...writeScript(script) });
  // As a block, an argument would lose the blanks before a line end.
  visit(document, {
    Scalar(key, node) {
      if (typeof key === 'number' && String(node.value).includes('\n')) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: 'literal', doubleQuotedAsJSON: true });
}

export function goldenText(scenarioHash: string, dialogue: Dialogue, { submission }: Work): string {
  const origin = `program ${visibleLine(basename(resolve(submission.name)))} ${submission.hash}`;
  return formatRecorded({ origin, scenarioHash, transcript: toTranscript(dialogue) }, GOLDEN_FORMAT);
}

/** Writes a scenario and its golden. Another scenario that is already there is never replaced. */
export function saveScenario(
  path: string,
  draft: Draft,
  dialogue: Dialogue,
  model: Work,
  assignment: ProgramAssignment,
): void {
  refuseProgramsOwn(path, assignment);
  const text = scenarioText(draft);
  if (existsSync(path) && readFileSync(path, 'utf8') !== text)
    throw new UsageError(`${path} exists already; choose another name`);
  writeWhole(path, text);
  const { loaded, problems } = readScenarios([path], () => assignment);
  const scenario = loaded[0]?.scenario;
  if (!scenario) throw new Error(`the saved scenario does not load: ${problems.join('; ')}`);
  writeWhole(goldenPathOf(path), goldenText(scenario.hash, dialogue, model));
}
