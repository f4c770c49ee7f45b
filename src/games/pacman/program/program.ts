import type { Warning } from '../../../api/source.ts';
import type { SourceProgram, SubmittedFile } from '../../../api/submission.ts';
import type { HeapMember } from '../../../kit/cpp/members.ts';
import { FORK_SERVER_SOURCES, type NativeHelper } from '../../../kit/cpp/native.ts';
import type { Endpoint, EndpointOptions } from '../../../kit/model/protocol/endpoint.ts';
import { ForkServer } from '../../../kit/model/protocol/fork-server.ts';
import type { Protocol } from '../../../kit/model/protocol/wire.ts';
import type { Stubs } from '../../../kit/model/stubs.ts';
import { FUNCTIONS } from '../names.ts';
import type { ApiFunction, Binding } from './api.ts';
import type { StudentStatic } from './statics.ts';

/** A submission made ready to play, however it arrived. */
export interface Program {
  kind: 'source' | 'executable' | 'protocol';
  /** Our driver around the student's code, or their own program. */
  endpoint: Endpoint;
  /** For a sanitised build: the same code without sanitizers, built when first needed. */
  plainEndpoint?: () => Promise<Endpoint>;
  /** The student's files, to recognise their lines in a sanitizer's report. */
  ownFiles: string[];
  warnings?: Warning[];
  /** Unknown for a protocol program. */
  bindings?: Binding[];
  /** Unknown without source and debug information. */
  statics?: StudentStatic[];
  /** Of the student's structs. Unknown without debug information. */
  members?: HeapMember[];
  /** Unknown for a protocol program. */
  stubs?(): Promise<Stubs>;
  source?: SourceProgram & { programWith(files: SubmittedFile[]): Promise<Program | undefined> };
  notes: string[];
}

export const NATIVE_FOLDER = 'src/games/pacman/native';

export function driverHelper(
  wayIn: 'linked' | 'preloaded',
  flags: string[],
  server = FORK_SERVER_SOURCES,
): NativeHelper {
  const sources = ['play', wayIn].map((name) => `${NATIVE_FOLDER}/${name}.c`);
  const isLinked = wayIn === 'linked';
  return {
    name: isLinked ? 'pacman-driver.o' : 'pacman-driver.so',
    sources: [...sources, ...server],
    flags: [
      ...flags,
      '-fno-builtin',
      ...(isLinked ? ['-r', '-nostdlib'] : ['-shared', '-Wl,-Bsymbolic-functions', '-ldl']),
    ],
  };
}

export const PROTOCOL: Protocol = { game: 'pacman', facts: { score: 'number', food: 'number', state: 'word' } };

/** Tells the driver which requests follow the handout's functions. */
export function addedCallsEnvironment(api: ApiFunction[]): Record<string, string> {
  const added = api.filter(({ id }) => !FUNCTIONS.includes(id));
  return added.length > 0 ? { GRADE_ADDED: added.map(({ id }) => `${id} `).join('') } : {};
}

export function driverEndpoint(api: ApiFunction[], options: Omit<EndpointOptions, 'protocol'>): ForkServer {
  return new ForkServer({
    ...options,
    protocol: PROTOCOL,
    functions: api.map(({ id }) => id),
    subjects: api.map(({ name }) => name),
    reading: { inside: 'reading the grid', subject: 'Reading the grid as PrintGame does' },
  });
}
