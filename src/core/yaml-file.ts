import { existsSync, readFileSync, statSync } from 'node:fs';
import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit } from 'yaml';
import * as z from 'zod';
import { messageOf, UsageError } from '../api/errors.ts';
import type { Keys } from '../api/examination.ts';
import type { Actual, Path, ScenarioFile } from '../api/scenario.ts';
import { visibleLine } from '../api/visible.ts';
import { findName, unknownName } from '../api/words.ts';
import { decodeLines } from '../host/decode.ts';

export const MOST_YAML_BYTES = 1024 * 1024;
/** Compiling a schema takes longer than the few times that it is used. */
const PARSING = { jitless: true };
const MOST_ALIASES = 100;
const MOST_PROBLEMS_SHOWN = 200;

/** Where the reference does not do what a scenario's author expected. */
export interface Unmet {
  path: Path;
  /** With the file, line and column. */
  message: string;
  actual?: Actual;
}

/** A YAML file that remembers where each value stands, and gathers every problem instead of stopping at the first. */
export class YamlFile implements ScenarioFile {
  readonly path: string;
  readonly text: string = '';
  readonly problems: string[] = [];
  readonly unmetExpectations: Unmet[] = [];
  /** Undefined when the file could not be read as a map. */
  readonly data: Record<string, unknown> | undefined;
  readonly #lines = new LineCounter();
  readonly #isOnDisk: boolean;
  readonly #document: Document | undefined;

  /** With `text`, `path` only names where that came from, such as a flag. */
  constructor(path: string, advise: (file: YamlFile) => void = () => {}, text?: string) {
    this.path = path;
    this.#isOnDisk = text === undefined;
    try {
      if (text === undefined && statSync(path).size > MOST_YAML_BYTES)
        throw new Error('the file is over the limit of 1 MB');
      this.text = text ?? decodeLines(readFileSync(path));
      this.#document = parseDocument(this.text, { lineCounter: this.#lines, prettyErrors: false, logLevel: 'silent' });
      // A known trap explains more than the parser's own errors, which only follow from it.
      const odd = /^ *\t[ \t]*\S|^[ -]*\w+(:[\u00a0\u3000]|\uff1a)|^ *[\u00a0\u3000]|^```/m.exec(this.text);
      const isBroken = this.#document.errors.length > 0;
      if (odd && isBroken)
        this.complainAt(
          odd.index,
          'this line has a tab, a no-break or full-width character, or a ``` fence; YAML needs plain spaces and ":"',
        );
      const bare = /(?<=\w:[ \t]+)[*&@%`?\]-](?=[ \t]*(?:[,}#]|$))/m.exec(this.text);
      if (bare && isBroken) this.complainAt(bare.index, `${bare[0]} needs quotes around it, as in '${bare[0]}'`);
      advise(this);
      if (this.problems.length > 0) return;
      for (const error of this.#document.errors.slice(0, 5))
        this.complainAt(error.pos[0], adviceOn(error.code, error.message));
      if (this.problems.length > 0) return;
      const data = dataOf(this.#document);
      if (!isRecord(data)) throw new Error('expected lines of "key: value", such as "title: …"');
      this.data = data;
    } catch (error) {
      this.complainAt(0, messageOf(error));
    }
  }

  complain(path: Path, message: string, within?: { row: number; column: number }): void {
    const { key, value } = this.#find(path);
    const start = (value ?? key)?.range?.[0] ?? 0;
    if (!within || !isScalar(value) || value.type !== 'BLOCK_LITERAL') {
      this.complainAt(start + (within?.row === 0 ? within.column : 0), message);
      return;
    }
    const lineStart = this.#lines.lineStarts[this.#lines.linePos(start).line + within.row] ?? start;
    const margin = /\n( *)\S/.exec(this.text.slice(start))?.[1]?.length ?? 0;
    this.complainAt(lineStart + margin + within.column, message);
  }

  unmet(path: Path, message: string, actual?: Actual): void {
    this.complain(path, message);
    this.unmetExpectations.push({ path, message: this.problems.pop() ?? message, actual });
  }

  nodeAt(path: Path): Node | undefined {
    return this.#find(path).value;
  }

  valueAt(path: Path): unknown {
    return this.#document && this.nodeAt(path)?.toJS(this.#document);
  }

  complainAt(offset: number, message: string): void {
    const { line, col } = this.#lines.lineStarts.length > 0 ? this.#lines.linePos(offset) : { line: 1, col: 1 };
    this.problems.push(visibleLine(`${this.path}${this.#isOnDisk ? `:${line}:${col}` : ''}: ${message}`));
  }

  /** The keys of `shape` that are valid; each other key has had its complaint. Keys may be in any letter case. */
  read<Shape extends z.ZodRawShape>(shape: Shape): Partial<z.infer<z.ZodObject<Shape>>> {
    const data = this.#withKnownKeys(this.data, z.object(shape), []) as Record<string, unknown>;
    const valid: Record<string, unknown> = {};
    for (const [key, schema] of Object.entries(shape)) {
      const result = z.safeParse(schema, data[key] ?? undefined, PARSING);
      if (result.success) valid[key] = result.data;
      for (const issue of result.error?.issues ?? []) {
        const path = [key, ...issue.path];
        const problem =
          (data[key] ?? undefined) === undefined
            ? 'is missing'
            : `is wrong: ${issue.message.replace(/^Invalid input: /, '')}`;
        this.complain(path, `"${path.join('.')}" ${problem}`);
      }
    }
    return valid as Partial<z.infer<z.ZodObject<Shape>>>;
  }

  /** The keys that `keys` names, as one typed value; nothing if the file has any problem. Call `read` first. */
  parse<Values>(keys: Keys<Values>): Values | undefined {
    if (this.problems.length > 0) return undefined;
    const given = Object.entries(keys.shape).flatMap(([key, schema]) => {
      const value = this.#withKnownKeys(this.peek(key) ?? undefined, schema, [key]);
      return value === undefined ? [] : [[key, value]];
    });
    const { data, error } = keys.safeParse(Object.fromEntries(given), PARSING);
    for (const { path, message } of error?.issues ?? []) this.complain(path, message);
    return data;
  }

  /** One value, before the file's shape is known. */
  peek(key: string): unknown {
    const spelling = findName(key, Object.keys(this.data ?? {}));
    return spelling === undefined ? undefined : this.data?.[spelling];
  }

  peekText(key: string): unknown {
    const spelling = findName(key, Object.keys(this.data ?? {}));
    return spelling && parseDocument(this.text, { schema: 'failsafe', logLevel: 'silent' }).toJS()[spelling];
  }

  #withKnownKeys(value: unknown, schema: z.core.$ZodType, path: Path): unknown {
    if (schema instanceof z.ZodOptional || schema instanceof z.ZodPrefault)
      return this.#withKnownKeys(value, schema.unwrap(), path);
    if (!(schema instanceof z.ZodObject) || !isRecord(value)) return value;
    const names = Object.keys(schema.shape);
    const known: Record<string, unknown> = {};
    for (const [key, inner] of Object.entries(value)) {
      const name = findName(key, names);
      const place = this.#find([...path, key]).key?.range?.[0] ?? 0;
      if (name === undefined) this.complainAt(place, unknownName('key', key, names));
      else if (name in known) this.complainAt(place, `"${name}" is given twice`);
      else known[name] = this.#withKnownKeys(inner, schema.shape[name], [...path, key]);
    }
    return known;
  }

  /** The deepest node on the path that exists. */
  #find(path: Path): { key?: Node; value?: Node } {
    let found: { key?: Node; value?: Node } = { value: this.#document?.contents ?? undefined };
    for (const step of path) {
      const parent = isAlias(found.value) && this.#document ? found.value.resolve(this.#document) : found.value;
      if (isSeq(parent) && parent.items[Number(step)]) found = { value: parent.items[Number(step)] as Node };
      else if (isMap(parent)) {
        const pair = parent.items.find(({ key }) => String(key).toLowerCase() === String(step).toLowerCase());
        if (!pair) break;
        found = { key: pair.key as Node, value: (pair.value as Node | null) ?? undefined };
      } else break;
    }
    return found;
  }
}

export function throwProblems(problems: string[]): void {
  if (problems.length > 0) failWith(problems);
}

export function failWith(problems: string[]): never {
  const rest = problems.length - MOST_PROBLEMS_SHOWN;
  throw new UsageError(
    [...problems.slice(0, MOST_PROBLEMS_SHOWN), ...(rest > 0 ? [`… and ${rest} more`] : [])].join('\n'),
  );
}

function dataOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    // The parser throws one class of error for too many aliases and for one that has no anchor.
    const anchors = new Set<string | undefined>();
    let isEachAnchored = true;
    visit(document, {
      Node(_, node) {
        if (isAlias(node)) isEachAnchored &&= anchors.has(node.source);
        else anchors.add(node.anchor);
      },
    });
    if (!(error instanceof ReferenceError && isEachAnchored)) throw error;
    throw new Error(`aliases expand beyond the limit of ${MOST_ALIASES}`);
  }
}

/** A whole file as one typed value, or else every problem in it. */
export function readYaml<Values>(path: string, keys: Keys<Values>): Values {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file`);
  const file = new YamlFile(path);
  if (file.data) file.read(keys.shape);
  return file.parse(keys) ?? failWith(file.problems);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function adviceOn(code: string, message: string): string {
  if (code === 'BLOCK_AS_IMPLICIT_KEY') return 'a value that holds ": " needs quotes around it';
  if (code === 'MULTIPLE_DOCS') return 'a file holds one scenario; remove the "---" and use another file';
  return message;
}
