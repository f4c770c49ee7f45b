import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { omitBy, partition } from 'es-toolkit';
import { isScalar, parseDocument, stringify, visit } from 'yaml';
import type { Scenario } from '../../api/scenario.ts';
import { ASSIGNMENT_FILE, type Assignment, withWaivedScenarios } from '../../core/assignment.ts';
import { goldenPathOf } from '../../core/scenario/golden.ts';
import { jsonSchemaOf, SCHEMA_KINDS } from '../../core/schemas.ts';
import { decodeLines } from '../../host/decode.ts';
import { loadSuite } from '../games/scenarios.ts';
import type { Export } from './archive.ts';

/** The files that make up an assignment, and no others: a solution that lies in its folder stays behind. */
export function courseFiles(assignment: Assignment, reader: 'staff' | 'student'): Export {
  const { folder, game, withheld = [] } = assignment;
  const suite = loadSuite(assignment);
  const { waive } = withWaivedScenarios(assignment, suite);
  const [shown, hidden] = partition(suite, (scenario) => reader === 'staff' || !scenario.hidden);
  // A hidden scenario may lie among the provided files, or a link there may lead to it or to the seed.
  const secrets = [...pathsOf(hidden), join(folder, ASSIGNMENT_FILE)].map((path) => realpathSync(path));
  const provided = assignment.provided.filter((path) => existsSync(path) && !secrets.includes(realpathSync(path)));
  const paths = [...pathsOf(shown), ...provided];
  const settings = decodeLines(readFileSync(join(folder, ASSIGNMENT_FILE)));
  const editorSettings = {
    'yaml.schemas': { './schema/assignment.json': ASSIGNMENT_FILE, './schema/scenario.json': ['*/*.yaml', '*/*.yml'] },
  };
  // The kit lacks the hidden scenarios, so it must not name one.
  const shownWaivers = waive.filter((rule) => !game.recorded || shown.some(({ rules }) => rules.includes(rule)));
  const files = {
    ...Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)])),
    ...assignment.gameFiles,
    [ASSIGNMENT_FILE]:
      reader === 'staff' ? settings : withoutSecrets(settings, game.recorded !== undefined, shownWaivers),
    ...Object.fromEntries(SCHEMA_KINDS.map((kind) => [`schema/${kind}.json`, jsonSchemaOf(kind, game)])),
    '.vscode/settings.json': `${JSON.stringify(editorSettings, null, 2)}\n`,
  };
  return {
    files,
    notes: withheld.map(
      (path) => `${relative(folder, path)} is the model's, so it is neither exported nor supplied to any submission.`,
    ),
  };
}

function pathsOf(scenarios: Scenario[]): string[] {
  return scenarios.flatMap(({ path }) => [path, goldenPathOf(path)]).filter(existsSync);
}

/** Written afresh from the values, since a comment could name a seed too. Students get the built-in seed, and no model. */
function withoutSecrets(text: string, isProgram: boolean, waive: string[]): string {
  const document = parseDocument(text);
  visit(document, {
    Pair: (_, { key }) => (isScalar(key) && /^(seed|hidden)$/i.test(String(key.value)) ? visit.REMOVE : undefined),
  });
  const dropped = isProgram ? /^(waive|model)$/i : /^waive$/i;
  const kept = omitBy(document.toJS(), (_, key) => dropped.test(String(key)));
  return stringify({ ...kept, ...(waive.length > 0 && { waive }) });
}
