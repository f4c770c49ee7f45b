import { UsageError } from '../../../api/errors.ts';
import { editDistance } from '../../../api/words.ts';
import { type DebugEntry, type DebugInfo, findFunction, plainTypeOf } from '../../../kit/cpp/dwarf.ts';
import type { ProgramSymbol } from '../../../kit/cpp/symbols.ts';
import type { Stubs } from '../../../kit/model/stubs.ts';
import { LONGEST_NAME, nameOf, namesOf } from '../names.ts';
import type { Part } from '../rules.ts';
import type { Settings } from '../settings.ts';

type Parameter = 'Game*' | 'int' | 'Direction';

export interface ApiFunction {
  /** The handout's name, by which the grader knows it. */
  id: string;
  /** This year's. */
  name: string;
  /** This year's, and then those of earlier years and the handout. */
  names: string[];
  part: Part;
  returns: string;
  parameters: Parameter[];
}

/** In the order of `enum grade_function` in student.h. */
const HANDOUT_API: Omit<ApiFunction, 'name' | 'names'>[] = [
  { id: 'NewGame', part: 'A', returns: 'Game*', parameters: ['int', 'int'] },
  { id: 'EndGame', part: 'A', returns: 'void', parameters: ['Game*'] },
  { id: 'AddWall', part: 'A', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { id: 'AddFood', part: 'A', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { id: 'AddPacman', part: 'A', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { id: 'MovePacman', part: 'A', returns: 'void', parameters: ['Game*', 'Direction'] },
  { id: 'AddCapsule', part: 'B', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { id: 'AddGhost', part: 'B', returns: 'bool', parameters: ['Game*', 'int', 'int', 'Direction'] },
  { id: 'MoveGhosts', part: 'B', returns: 'void', parameters: ['Game*'] },
];

/** As `MOST_ADDED` in student.h. */
const MOST_ADDED = 32;

/** The handout's functions, and then one for each item that the course adds. */
export function apiOf(settings: Settings): ApiFunction[] {
  const given = HANDOUT_API.map((api) => ({
    ...api,
    name: nameOf(api.id, settings),
    names: namesOf(api.id, settings),
  }));
  const calls = (settings.addedItems ?? []).map(({ call }) => call);
  if (calls.length > MOST_ADDED) throw new UsageError(`a game may add at most ${MOST_ADDED} items`);
  const added = calls.map((call): ApiFunction => {
    if (call.length > LONGEST_NAME) throw new UsageError(`${call} is longer than ${LONGEST_NAME} characters`);
    return { id: call, name: call, names: [call], part: 'B', returns: 'bool', parameters: ['Game*', 'int', 'int'] };
  });
  return [...given, ...added];
}

export interface Binding {
  api: ApiFunction;
  /** What the driver calls. A near miss that takes the same arguments is still played, so it costs only its name. */
  symbol: ProgramSymbol | undefined;
  /** The signature that stands in its place, when that is not the given one. */
  found: string | undefined;
}

const MOST_TYPOS = 2;

export function signatureOf({ returns, name, parameters }: ApiFunction): string {
  return `${returns} ${name}(${parameters.join(', ')})`;
}

/** The function is as the lab gives it, but for having an earlier name in place of this year's. */
export function hasFormerName({ api, symbol, found }: Binding): boolean {
  return api.names.slice(1).some((old) => symbol?.name === old && found === `${old}(${api.parameters.join(', ')})`);
}

/** What the program calls the function that returns a game. Its debug information leads to the struct. */
export function makerOf([newGame]: Binding[]): string {
  return newGame?.symbol?.name ?? newGame?.api.name ?? '';
}

export function bindApi(all: ApiFunction[], symbols: ProgramSymbol[], debugInfo: DebugInfo | undefined): Binding[] {
  const functions = symbols.filter(({ kind }) => kind === 'function');
  return all.map((api) => {
    const isNearMiss = ({ name }: ProgramSymbol): boolean =>
      editDistance(name.replaceAll('_', ''), api.name) <= MOST_TYPOS &&
      !all.some((other) => other.names.includes(name));
    const namesakes = namesakesOf(api, all, functions);
    const candidates = (namesakes.length > 0 ? namesakes : functions.filter(isNearMiss)).map((symbol) => {
      const entry = debugInfo && findFunction(debugInfo, symbol.name);
      const parameters =
        symbol.parameters?.map((type, index) => inHandoutWords(type, api.parameters[index])) ??
        (debugInfo && entry ? parametersOf(debugInfo, entry) : api.parameters);
      const isOverloaded =
        symbols.filter(({ name, kind }) => name === symbol.name && kind.endsWith('function')).length > 1;
      const lacksResult = Boolean(
        debugInfo && entry && !isOverloaded && api.returns !== 'void' && !plainTypeOf(debugInfo, entry),
      );
      return { symbol, parameters, lacksResult };
    });
    const exact = candidates.find(
      ({ symbol, parameters, lacksResult }) =>
        symbol.name === api.name && parameters.join() === api.parameters.join() && !lacksResult,
    );
    const callable = exact ?? candidates.find(({ parameters }) => passingOf(parameters) === passingOf(api.parameters));
    // A helper such as MoveGhost(Game*, int) may sit beside a function that was simply never written.
    const nearest = callable ?? candidates[0];
    const found =
      nearest && `${nearest.lacksResult ? 'void ' : ''}${nearest.symbol.name}(${nearest.parameters.join(', ')})`;
    return { api, symbol: callable?.symbol, found: exact ? undefined : found };
  });
}

/**
 * Those with this year's name, and then those with an earlier one. A new name may be one that the student had given to
 * a helper, whose last parameter is then some other type than the one that the program uses for directions.
 */
function namesakesOf(api: ApiFunction, all: ApiFunction[], functions: ProgramSymbol[]): ProgramSymbol[] {
  const named = ({ names }: ApiFunction): ProgramSymbol[] =>
    names.flatMap((one) => functions.filter((symbol) => symbol.name === one));
  const namesakes = named(api);
  if (api.names.length === 1 || !api.parameters.includes('Direction')) return namesakes;
  const lastType = ({ parameters }: ProgramSymbol): string => parameters?.at(-1) ?? '';
  const others = all.filter((other) => other !== api && other.parameters.includes('Direction')).flatMap(named);
  const fitting = namesakes.filter(
    (symbol) => /^direction$/i.test(lastType(symbol)) || others.some((other) => lastType(other) === lastType(symbol)),
  );
  return fitting.length > 0 ? fitting : namesakes;
}

/** A symbol carries a type's tag, which is the student's to choose, and not the typedef that the lab gives. */
function inHandoutWords(type: string, given: Parameter | undefined): string {
  const [, tag = '', rest = ''] = /^([\w:]+)(.*)$/.exec(type) ?? [];
  if (
    given === undefined ||
    given === 'int' ||
    /^(void|bool|char|short|int|long|unsigned|float|double|std::.*)$/.test(tag)
  )
    return type;
  return (given === 'Game*' ? 'Game' : 'Direction') + rest;
}

/** How the arguments travel: as a pointer, as a 32-bit number, or some other way. */
function passingOf(parameters: string[]): string {
  const way = (type: string): string =>
    /^[^*&]+[*&]$/.test(type) && !type.startsWith('int') && !type.startsWith('Direction')
      ? 'pointer'
      : /^(int|unsigned int|short|char|Direction)$/.test(type)
        ? 'number'
        : type;
  return parameters.map(way).join();
}

/** A C symbol says nothing of its parameters, but its debug information does. */
function parametersOf(info: DebugInfo, entry: DebugEntry): string[] {
  return entry.children.flatMap((child) => {
    if (child.tag !== 'formal_parameter') return [];
    const type = plainTypeOf(info, child);
    if (type?.tag === 'enumeration_type') return 'Direction';
    if (type?.tag !== 'pointer_type') return type?.attributes.get('name') ?? '?';
    return plainTypeOf(info, type)?.tag === 'structure_type' ? 'Game*' : 'another pointer*';
  });
}

/** The functions that were never written. `empty` are the symbols whose body does nothing but return a constant. */
export function stubsAmong(bindings: Binding[], empty: ProgramSymbol[]): Stubs {
  const stubs: Stubs = new Map();
  for (const { api, symbol, found } of bindings) {
    if (!symbol && !found) stubs.set(api.id, 'not defined');
    if (symbol && empty.includes(symbol)) stubs.set(api.id, 'empty');
  }
  return stubs;
}

export function symbolsOf(bindings: Binding[]): ProgramSymbol[] {
  return bindings.flatMap(({ symbol }) => symbol ?? []);
}
