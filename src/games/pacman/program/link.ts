import { basename } from 'node:path';
import { uniq } from 'es-toolkit';
import { runLinker, type ToolResult } from '../../../kit/cpp/compile.ts';
import type { DebugInfo } from '../../../kit/cpp/dwarf.ts';
import { EDIT_SEARCH_SOURCES, type NativeHelper, nativeHelper } from '../../../kit/cpp/native.ts';
import { SANITIZER_FLAGS } from '../../../kit/cpp/sanitizers.ts';
import { type BuildSite, writeInSite } from '../../../kit/cpp/site.ts';
import type { ProgramSymbol } from '../../../kit/cpp/symbols.ts';
import type { ApiFunction } from './api.ts';
import type { Unit } from './compile-unit.ts';
import { driverHelper } from './program.ts';

export type BuildKind = 'sanitized' | 'plain' | 'edits';

const DRIVERS: Record<BuildKind, NativeHelper> = {
  sanitized: driverHelper('linked', ['-DGRADE_SANITIZED']),
  plain: driverHelper('linked', ['-DGRADE_SLACK=64']),
  edits: driverHelper('linked', [], EDIT_SEARCH_SOURCES),
};

export interface ExaminedUnit extends Unit {
  symbols: ProgramSymbol[];
  debugInfo: DebugInfo | undefined;
}

/** The student's own `main` may call these without there being a definition. It is never run. */
export function mayBeUndefined(api: ApiFunction[]): string[] {
  return [...api.flatMap(({ names }) => names), 'PrintGame', 'PlayGame'];
}

export function undefinedIn(units: ExaminedUnit[]): ProgramSymbol[] {
  const symbols = units.flatMap((unit) => unit.symbols);
  const defined = new Set(symbols.flatMap(({ kind, label }) => (kind === 'undefined' ? [] : [label])));
  return symbols.filter(({ label }) => !defined.has(label));
}

export async function link(
  { site, units, api }: { site: BuildSite; units: ExaminedUnit[]; api: ApiFunction[] },
  kind: BuildKind,
  output: string,
): Promise<ToolResult> {
  const driver = await nativeHelper(DRIVERS[kind]);
  const absent = uniq(
    undefinedIn(units).flatMap(({ name, label }) =>
      mayBeUndefined(api).includes(name) && /^\w+$/.test(label) ? [label] : [],
    ),
  );
  const stubs = writeInSite(
    site,
    `${basename(output)}-absent.c`,
    absent
      .map(
        (label, index) =>
          `int grade_absent${index}(void) __asm__("${label}");\nint grade_absent${index}(void) { return 0; }\n`,
      )
      .join(''),
  );
  const inputs = [
    ...units.map(({ object }) => object),
    ...(absent.length > 0 ? ['-x', 'c', stubs, '-x', 'none'] : []),
    driver,
  ];
  return runLinker(
    site,
    [...(kind === 'sanitized' ? SANITIZER_FLAGS : []), '-w', '-rdynamic', ...inputs, '-ldl', '-lm'],
    output,
    [driver],
  );
}
