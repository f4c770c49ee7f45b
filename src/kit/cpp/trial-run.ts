import { type BuildSite, runtimeOf } from './site.ts';

const SECONDS = 2;
const UNREAD = 'unread';
/** The program shares its input with the shell, which so finds whether the one line is still there. */
const SCRIPT = `echo > input && cp -R "$1" work && cd work || exit 1
{ { "$2" 3>&-; [ $? -lt 126 ] && read line && echo ${UNREAD} >&3; } 2>&1 | head -c 1000000 >/dev/null; } 3>&1 <../input`;

/** Runs it in a copy of `folder`. A program that crashes or hangs may still be the game, so that is not ending. */
export async function endsWithoutReading(site: BuildSite, executable: string, folder: string): Promise<boolean> {
  const { stdout } = await site.launcher.launch({
    command: ['/bin/sh', '-c', SCRIPT, 'sh', folder, executable],
    limits: { ...site.limits, cpuSeconds: SECONDS, idleSeconds: SECONDS },
    readable: [folder, executable, ...runtimeOf(site)],
  });
  return stdout.toString().trim() === UNREAD;
}
