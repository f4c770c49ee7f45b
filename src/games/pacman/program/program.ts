import type { Launch, Launcher } from '../../../api/launcher.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { StaticVariable } from '../../../kit/cpp/globals.ts';
import { FORK_SERVER_SOURCES, type NativeHelper } from '../../../kit/cpp/native.ts';
import type { Binding } from './api.ts';

/** A process that answers the protocol's requests: our driver around the student's code, or their own program. */
export interface Player {
  launcher: Launcher;
  limits: ProcessLimits;
  isDriver: boolean;
  launch: Pick<Launch, 'command' | 'readable' | 'env' | 'cwd'>;
}

/** A submission made ready to play, however it arrived. */
export interface Program {
  kind: 'source' | 'executable' | 'protocol';
  player: Player;
  /** For a sanitised player: the same code without sanitizers, built when first needed. */
  plainPlayer?: () => Promise<Player>;
  /** The student's files, to recognise their lines in a sanitizer's report. */
  ownFiles: string[];
  /** Unknown for a protocol program. */
  bindings?: Binding[];
  /** Unknown without source and debug information. */
  statics?: (StaticVariable & { isNeverWritten: boolean })[];
  notes: string[];
}

/** The submission may be right, but this form of it cannot be read. */
export class UnreadableProgram extends Error {}

export const NATIVE_FOLDER = 'src/games/pacman/native';

export function driverHelper(wayIn: 'linked' | 'preloaded', flags: string[]): NativeHelper {
  const sources = ['play', wayIn].map((name) => `${NATIVE_FOLDER}/${name}.c`);
  const isLinked = wayIn === 'linked';
  return {
    name: isLinked ? 'pacman-driver.o' : 'pacman-driver.so',
    sources: [...sources, ...FORK_SERVER_SOURCES],
    flags: [
      ...flags,
      '-fno-builtin',
      ...(isLinked ? ['-r', '-nostdlib'] : ['-shared', '-Wl,-Bsymbolic-functions', '-ldl']),
    ],
  };
}
