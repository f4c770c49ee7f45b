import { editDistance } from '../../../api/words.ts';
import { type DebugEntry, type DebugInfo, findFunction, plainTypeOf } from '../../../kit/cpp/dwarf.ts';
import type { ProgramSymbol } from '../../../kit/cpp/symbols.ts';
import type { Part } from '../rules.ts';

type Parameter = 'Game*' | 'int' | 'Direction';

export interface ApiFunction {
  name: string;
  part: Part;
  returns: string;
  parameters: Parameter[];
}

/** In the order of `enum grade_function` in student.h. */
export const API: ApiFunction[] = [
  { name: 'NewGame', part: 'A', returns: 'Game*', parameters: ['int', 'int'] },
  { name: 'EndGame', part: 'A', returns: 'void', parameters: ['Game*'] },
  { name: 'AddWall', part: 'A', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { name: 'AddFood', part: 'A', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { name: 'AddPacman', part: 'A', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { name: 'MovePacman', part: 'A', returns: 'void', parameters: ['Game*', 'Direction'] },
  { name: 'AddCapsule', part: 'B', returns: 'bool', parameters: ['Game*', 'int', 'int'] },
  { name: 'AddGhost', part: 'B', returns: 'bool', parameters: ['Game*', 'int', 'int', 'Direction'] },
  { name: 'MoveGhosts', part: 'B', returns: 'void', parameters: ['Game*'] },
];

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

export function bindApi(symbols: ProgramSymbol[], debugInfo: DebugInfo | undefined): Binding[] {
  const functions = symbols.filter(({ kind }) => kind === 'function');
  return API.map((api) => {
    const isNearMiss = ({ name }: ProgramSymbol): boolean =>
      editDistance(name.replaceAll('_', ''), api.name) <= MOST_TYPOS && !API.some((other) => other.name === name);
    const namesakes = functions.filter(({ name }) => name === api.name);
    const candidates = (namesakes.length > 0 ? namesakes : functions.filter(isNearMiss)).map((symbol) => {
      const entry = debugInfo && findFunction(debugInfo, symbol.name);
      const parameters =
        symbol.parameters?.map((type, index) => inHandoutWords(type, api.parameters[index])) ??
        (debugInfo && entry ? parametersOf(debugInfo, entry) : api.parameters);
      const lacksResult = Boolean(
        debugInfo && entry && namesakes.length < 2 && api.returns !== 'void' && !plainTypeOf(debugInfo, entry),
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
