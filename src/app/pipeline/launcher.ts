import { GraderError } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import { OLDEST_NODE } from '../../host/node-version.ts';
import { createLauncher, type LauncherOptions } from '../../host/process/launcher.ts';
import { nativeHelper, WATCH_SOURCE } from '../../kit/cpp/native.ts';

const SUPERVISOR = { name: 'supervise', sources: ['src/host/process/native/supervise.c', WATCH_SOURCE], flags: [] };
const WSL_STEPS = `Running a submission needs Linux or macOS. On Windows, use WSL:
  1. In PowerShell, as administrator: wsl --install
  2. Restart, open Ubuntu, and run: sudo apt update && sudo apt install g++ make bubblewrap
  3. Install Node ${OLDEST_NODE} or later and grade there. Your Windows files are under /mnt/c.`;

/** Builds the supervisor, which is C, and then starts a launcher on it. */
export async function startLauncher(options: LauncherOptions): Promise<Launcher> {
  if (process.platform === 'win32') throw new GraderError(WSL_STEPS);
  return createLauncher(await nativeHelper(SUPERVISOR), options);
}
