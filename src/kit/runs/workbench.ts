import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mapValues, memoize } from 'es-toolkit';
import type { Launcher } from '../../api/launcher.ts';
import type { Limits, ProcessLimits } from '../../api/limits.ts';
import { openSession, type Session } from '../../host/process/session.ts';
import { installationOf } from '../../host/tools.ts';
import { createWorkspace, removeWorkspace } from '../../host/workspace.ts';
import { type Compiler, findCompiler } from '../cpp/compiler.ts';
import { nativeHelper, WATCH_SOURCE } from '../cpp/native.ts';
import { type BuildSite, SOURCES, withBuildSite, writeInSite } from '../cpp/site.ts';

/** Where one program is built and run. The site's tools run in the session too. */
export interface Workbench {
  site: BuildSite;
  session: Session;
  runLimits: ProcessLimits;
  /** A session whose scratch folder is as large as a build's. */
  openForBuild(): Session;
  /** With paths as the student knows them. */
  withoutSite(text: string): string;
}

const RUNNER = { name: 'jobs', sources: ['src/host/process/native/jobs.c', WATCH_SOURCE], flags: [] };
/** Unlike any folder of a student's, since debug information is cut at it. */
const SITE = 'grade-site';
/** How many times the time and memory of a plain build the sanitizers are allowed, once that has been seen to do. */
const SANITIZER_COST = { time: 5, memory: 4 };

/** A session and the folder that it sees. It serves one program at a time. */
interface Berth {
  folder: string;
  limits: Limits;
  session: Session;
  openForBuild(): Session;
}

/** For the launchers that share them. */
const idleBerths = new WeakMap<Launcher, Berth[]>();

/** Calls `use`, and then ends every process and removes what was built. */
export async function withWorkbench<Result>(
  launcher: Launcher,
  limits: Limits,
  use: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  const compiler = findCompiler();
  const idle = idleBerths.get(launcher) ?? [];
  const berth = (idle.at(-1)?.limits === limits && idle.pop()) || (await openBerth(launcher, limits, compiler));
  const { session, openForBuild } = berth;
  const site = { launcher: session, compiler, limits: limits.build, folder: join(berth.folder, SITE) };
  const withoutSite = (text: string): string => text.replaceAll(`${join(site.folder, SOURCES)}/`, '');
  try {
    writeInSite(site, '.empty', '');
    return await use({ site, session, runLimits: limits.run, openForBuild, withoutSite });
  } finally {
    await (idleBerths.has(launcher) ? session.dismiss() : session.close());
    removeWorkspace(site.folder);
    if (idleBerths.has(launcher) && !existsSync(site.folder)) idle.push(berth);
    else await closeBerth(berth);
  }
}

/** A build site. Where sandboxes are shared its tools run in one, while each program still gets a launch of its own. */
export function withSharedTools<Result>(
  launcher: Launcher,
  limits: Limits,
  use: (site: BuildSite) => Promise<Result>,
): Promise<Result> {
  if (!idleBerths.has(launcher)) return withBuildSite(launcher, limits.build, use);
  return withWorkbench(launcher, onlyBuilding(limits), ({ site, session }) =>
    use({ ...site, launcher, tools: session }),
  );
}

const onlyBuilding = memoize((limits: Limits): Limits => ({ ...limits, run: limits.build }));

/**
 * Until the function that it gives is called, one program may follow another in a sandbox, as one run follows another:
 * only if nothing of it is left. Starting a sandbox takes a third as long as compiling a small program.
 */
export function shareSandboxes(launcher: Launcher): () => Promise<void> {
  const idle: Berth[] = [];
  idleBerths.set(launcher, idle);
  return async () => {
    idleBerths.delete(launcher);
    await Promise.all(idle.map(closeBerth));
  };
}

async function openBerth(launcher: Launcher, limits: Limits, compiler: Compiler): Promise<Berth> {
  const runner = await nativeHelper(RUNNER);
  const folder = createWorkspace();
  const readable = [folder, ...installationOf(compiler.command[0])];
  const most = mapValues(roomy(limits.run), (limit, name) => Math.max(limit, limits.build[name]));
  const open = (scratchMb: number): Session =>
    openSession(launcher, { runner, readable, ceiling: { ...most, scratchMb } });
  return { folder, limits, session: open(limits.run.scratchMb), openForBuild: () => open(limits.build.scratchMb) };
}

async function closeBerth({ session, folder }: Berth): Promise<void> {
  await session.close();
  removeWorkspace(folder);
}

export function roomy(limits: ProcessLimits): ProcessLimits {
  return {
    ...limits,
    cpuSeconds: limits.cpuSeconds * SANITIZER_COST.time,
    wallSeconds: limits.wallSeconds * SANITIZER_COST.time,
    memoryMb: limits.memoryMb * SANITIZER_COST.memory,
  };
}
