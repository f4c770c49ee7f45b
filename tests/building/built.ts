import { join } from 'node:path';
import { once } from 'es-toolkit';
import { execa } from 'execa';
import { startLauncher } from '../../src/app/pipeline/launcher.ts';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';
import { build } from '../../src/kit/cpp/build.ts';
import { withBuildSite } from '../../src/kit/cpp/site.ts';

export const asFiles = (files) => Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));

const start = once(() => startLauncher({ sandbox: true, secrets: [] }));

/** Builds a whole program as a Maze game is built, and runs it. */
export async function built(files, input = '', provided = {}) {
  const launcher = await start();
  let launches = 0;
  const launch = (one) => {
    launches++;
    return launcher.launch(one);
  };
  return withBuildSite({ ...launcher, launch }, DEFAULT_LIMITS.build, async (site) => {
    const program = join(site.folder, 'maze');
    const { notes, messages } = await build(site, asFiles(files), program, asFiles(provided));
    const { stdout } = await execa(program, { input });
    return { printed: stdout, notes: notes.join('\n'), messages, launches };
  });
}

/** The lines of the reason why it does not build. */
export const refusalOf = (files) =>
  built(files).then(
    () => ['It was built.'],
    (error) => error.message.split('\n'),
  );
