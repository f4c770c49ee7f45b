import { join } from 'node:path';
import { mapValues } from 'es-toolkit';
import type { Launcher } from '../../api/launcher.ts';
import type { Limits, ProcessLimits } from '../../api/limits.ts';
import { openSession, type Session } from '../../host/process/session.ts';
import { nativeHelper, WATCH_SOURCE } from '../cpp/native.ts';
import { type BuildSite, runtimeOf, SOURCES, withBuildSite } from '../cpp/site.ts';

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
/** How many times the time and memory of a plain build the sanitizers are allowed, once that has been seen to do. */
const SANITIZER_COST = { time: 5, memory: 4 };

/** Calls `use`, and then ends every process and removes what was built. */
export async function withWorkbench<Result>(
  launcher: Launcher,
  limits: Limits,
  use: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  const runner = await nativeHelper(RUNNER);
  return withBuildSite(launcher, limits.build, async (site) => {
    const most = mapValues(roomy(limits.run), (limit, name) => Math.max(limit, limits.build[name]));
    const open = (scratchMb: number): Session =>
      openSession(launcher, { runner, readable: [site.folder, ...runtimeOf(site)], ceiling: { ...most, scratchMb } });
    const session = open(limits.run.scratchMb);
    try {
      return await use({
        site: { ...site, launcher: session },
        session,
        runLimits: limits.run,
        openForBuild: () => open(limits.build.scratchMb),
        withoutSite: (text) => text.replaceAll(`${join(site.folder, SOURCES)}/`, ''),
      });
    } finally {
      await session.close();
    }
  });
}

export function roomy(limits: ProcessLimits): ProcessLimits {
  return {
    ...limits,
    cpuSeconds: limits.cpuSeconds * SANITIZER_COST.time,
    wallSeconds: limits.wallSeconds * SANITIZER_COST.time,
    memoryMb: limits.memoryMb * SANITIZER_COST.memory,
  };
}
