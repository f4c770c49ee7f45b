import { readFileSync } from 'node:fs';
import { isEqual, omitBy } from 'es-toolkit';
import type { Actual } from '../../api/scenario.ts';
import { decodeLines } from '../../host/decode.ts';
import { editedBytes } from '../../host/edit-text.ts';
import { editsFor } from '../yaml-edits.ts';
import { YamlFile } from '../yaml-file.ts';
import { rowsIn } from './outdated.ts';
import { readScenario } from './scenario.ts';
import type { LoadedScenario, Shortfall } from './suite.ts';

type Value = Parameters<typeof editsFor>[2];

export interface Acceptance {
  /** The scenario's file, with nothing changed but the values. */
  bytes: Buffer;
  changes: { key: string; before: unknown; after: Value; actual: Actual; hasComment: boolean }[];
}

/** A scenario with its unmet `expect`s rewritten to what the reference gives; nothing if that cannot be done safely. */
export function acceptanceOf(shortfall: Shortfall): Acceptance | undefined {
  const { file, unmet } = shortfall;
  const found = unmet.flatMap(({ path, actual }) => {
    const node = file.nodeAt(path);
    if (!actual || !node) return [];
    const before = file.valueAt(path);
    const after =
      'rows' in actual ? drawnLike(before, actual.rows) : 'results' in actual ? actual.results : actual.value;
    const line = /.*/.exec(file.text.slice(node.range?.[0]))?.[0] ?? '';
    const change = { key: String(path.at(-1)), before, after, actual, hasComment: /\s#\s/.test(line) };
    return [{ change, edits: editsFor(file.text, node, after) }];
  });
  const stored = readFileSync(file.path);
  const edits = found.flatMap((one) => one.edits);
  const bytes = decodeLines(stored) === file.text ? editedBytes(stored, edits) : undefined;
  if (!bytes || !isMended(new YamlFile(file.path, undefined, decodeLines(bytes)), file, shortfall)) return undefined;
  return { bytes, changes: found.map(({ change }) => change) };
}

/** An anchor can carry an edit to another key, so the result is read again. */
function isMended(edited: YamlFile, original: YamlFile, { scenario, assignment }: LoadedScenario): boolean {
  const rest = ({ data = {} }: YamlFile): object => omitBy(data, (_, key) => String(key).toLowerCase() === 'expect');
  return (
    readScenario(edited, scenario.id, assignment) !== undefined &&
    edited.unmetExpectations.every(({ path }) => path[0] !== 'expect') &&
    isEqual(rest(edited), rest(original))
  );
}

/** As a list or a text, between bars or not, and with the same sign for an empty cell. */
function drawnLike(written: unknown, rows: string[]): Value {
  const before = rowsIn(written);
  const hasBars = before.every((row) => /^\|.*\|$/.test(row));
  const keepsSpaces = (hasBars || Array.isArray(written)) && before.some((row) => row.includes(' '));
  const after = rows.map((row) => {
    const cells = keepsSpaces ? row : row.replaceAll(' ', '_');
    return hasBars ? `|${cells}|` : cells;
  });
  return Array.isArray(written) ? after : after.join('\n') + (String(written).endsWith('\n') ? '\n' : '');
}
