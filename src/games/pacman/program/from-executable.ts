import { basename, dirname } from 'node:path';
import { once } from 'es-toolkit';
import { SubmissionError } from '../../../api/errors.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { ExecutableSubmission } from '../../../api/submission.ts';
import { listed } from '../../../api/words.ts';
import { readDebugInfo } from '../../../kit/cpp/dwarf.ts';
import { emptyInExecutable } from '../../../kit/cpp/empty-functions.ts';
import { heapMembers } from '../../../kit/cpp/members.ts';
import { nativeHelper } from '../../../kit/cpp/native.ts';
import { type BuildSite, writeInSite } from '../../../kit/cpp/site.ts';
import { readSymbols } from '../../../kit/cpp/symbols.ts';
import { Endpoint } from '../../../kit/model/protocol/endpoint.ts';
import { REPLY_PREFIX } from '../../../kit/model/protocol/wire.ts';
import type { Settings } from '../settings.ts';
import { apiOf, type Binding, bindApi, makerOf, stubsAmong, symbolsOf } from './api.ts';
import { type Layout, layoutText } from './layout.ts';
import { findLayout } from './probe/find-layout.ts';
import { addedCallsEnvironment, driverEndpoint, driverHelper, PROTOCOL, type Program } from './program.ts';

const HAND_IN_INSTEAD =
  'Hand in the source (game.cpp and lab6.h), or the executable that "g++ -std=c++1z game.cpp main.cpp -o lab6" gives on Linux.';

export async function programFromExecutable(
  submission: ExecutableSubmission,
  site: BuildSite,
  limits: ProcessLimits,
  settings: Settings,
): Promise<Program> {
  const { launcher } = site;
  const { bytes } = submission;
  const path = writeInSite(site, 'game', bytes, 0o755);
  const launch = { command: [path], readable: [path] };
  const speaker: Program = {
    kind: 'protocol',
    endpoint: new Endpoint({ protocol: PROTOCOL, launcher, limits, launch }),
    ownFiles: [],
    notes: [],
  };
  const mentionsProtocol = bytes.includes(REPLY_PREFIX.trim());
  if (mentionsProtocol && (await speaker.endpoint.greets())) return speaker;

  const [symbols, debugInfo] = await Promise.all([
    readSymbols(site, path),
    bytes.includes('.debug_info') ? readDebugInfo(site, path) : undefined,
  ]);
  const api = apiOf(settings);
  const bindings = bindApi(api, symbols, debugInfo);
  const obstacle = obstacleIn(submission, symbols.length, bindings);
  if (obstacle) {
    if (!mentionsProtocol && (await speaker.endpoint.greets())) return speaker;
    throw new SubmissionError(`${submission.name} ${obstacle}. ${HAND_IN_INSTEAD}`);
  }

  const isSanitized = symbols.some(({ name }) => name.startsWith('__asan_init'));
  const driver = await nativeHelper(driverHelper('preloaded', isSanitized ? ['-DGRADE_SANITIZED'] : []));
  const endpointWith = (layout: Layout, functions = bindings): Endpoint => {
    const env = {
      // LD_PRELOAD splits at spaces, so the folder goes separately.
      LD_LIBRARY_PATH: dirname(driver),
      GRADE_PRELOAD: basename(driver),
      GRADE_FUNCTIONS: functions.map(({ symbol }) => symbol?.address ?? '0').join(' '),
      GRADE_LAYOUT: layoutText(layout),
      ...addedCallsEnvironment(api),
    };
    return driverEndpoint(api, { launcher, limits, launch: { command: [path], readable: [path, driver], env } });
  };
  const stubs = once(async () => stubsAmong(bindings, await emptyInExecutable(site, path, symbolsOf(bindings))));
  const { layout, notes } = await findLayout({ bytes, bindings, settings, stubs, endpointWith }, debugInfo);
  return {
    kind: 'executable',
    endpoint: endpointWith(layout),
    ownFiles: [],
    bindings,
    members: debugInfo && heapMembers(debugInfo, makerOf(bindings)),
    stubs,
    notes,
  };
}

/** Why the game's functions cannot be reached. */
function obstacleIn(
  { bytes, isStatic }: ExecutableSubmission,
  symbolCount: number,
  bindings: Binding[],
): string | undefined {
  if (symbolCount === 0) return "is stripped: the names of the game's functions are gone";
  if (isStatic) return "is statically linked, so the grader cannot get in to call the game's functions";
  const missing = bindings.filter(({ symbol, found }) => !symbol && !found).map(({ api }) => api);
  const has = (id: string): boolean => !missing.some((api) => api.id === id);
  // A linker may drop what main never calls. That looks like unwritten functions, and must not be marked as such.
  if (has('NewGame') && has('MovePacman') && (missing.length === 0 || !wasTrimmedByLinker(bytes))) return undefined;
  return `has no ${listed(
    missing.map(({ name }) => name),
    'or',
  )}: either it is not this lab, or -flto or --gc-sections removed them`;
}

/** `--gc-sections` also drops the C library's unused symbols; link-time optimisation leaves names of its own. */
function wasTrimmedByLinker(bytes: Buffer): boolean {
  return (
    !bytes.includes('data_start\0') ||
    !bytes.includes('_IO_stdin_used\0') ||
    /\.lto_priv\.|<artificial>|ld-temp\.o/.test(bytes.toString('latin1'))
  );
}
