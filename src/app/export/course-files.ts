import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isScalar, parseDocument, stringify, visit } from 'yaml';
import type { Files } from '../../api/game.ts';
import { ASSIGNMENT_FILE, type Assignment } from '../../core/assignment.ts';
import { goldenPathOf } from '../../core/scenario/golden.ts';
import { jsonSchemaOf, SCHEMA_KINDS } from '../../core/schemas.ts';
import { decodeLines } from '../../host/decode.ts';
import { loadSuite } from '../games/scenarios.ts';

/** The files that make up an assignment, and no others: a solution that lies in its folder stays behind. */
export function courseFiles(assignment: Assignment, reader: 'staff' | 'student'): Files {
  const { folder, game } = assignment;
  const scenarios = loadSuite(assignment).filter(({ hidden }) => reader === 'staff' || !hidden);
  const paths = [...scenarios.flatMap(({ path }) => [path, goldenPathOf(path)]), ...assignment.provided].filter(
    existsSync,
  );
  const settings = decodeLines(readFileSync(join(folder, ASSIGNMENT_FILE)));
  const editorSettings = {
    'yaml.schemas': { './schema/assignment.json': ASSIGNMENT_FILE, './schema/scenario.json': ['*/*.yaml', '*/*.yml'] },
  };
  return {
    ...Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)])),
    ...assignment.gameFiles,
    [ASSIGNMENT_FILE]: reader === 'staff' ? settings : withoutSeeds(settings),
    ...Object.fromEntries(SCHEMA_KINDS.map((kind) => [`schema/${kind}.json`, jsonSchemaOf(kind, game)])),
    '.vscode/settings.json': `${JSON.stringify(editorSettings, null, 2)}\n`,
  };
}

/** Written afresh from the values, since a comment could name a seed too. Students get the built-in seed. */
function withoutSeeds(text: string): string {
  const document = parseDocument(text);
  visit(document, {
    Pair: (_, { key }) => (isScalar(key) && /^(seed|hidden)$/i.test(String(key.value)) ? visit.REMOVE : undefined),
  });
  return stringify(document.toJS());
}
