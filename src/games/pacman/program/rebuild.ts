import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SubmittedFile } from '../../../api/submission.ts';
import { runCompiler, type ToolResult } from '../../../kit/cpp/compile.ts';
import { EDIT_FLAGS, isAboutEdits } from '../../../kit/cpp/edits/run.ts';
import { SANITIZER_FLAGS } from '../../../kit/cpp/sanitizers.ts';
import { type BuildSite, SOURCES, siteWithin, writeInSite } from '../../../kit/cpp/site.ts';
import type { ApiFunction } from './api.ts';
import { precompiledFor } from './compile-unit.ts';
import { type BuildKind, type ExaminedUnit, link } from './link.ts';

/** A submission as it was first built. */
export interface FirstBuild {
  site: BuildSite;
  units: ExaminedUnit[];
  api: ApiFunction[];
  /** All that was written to the site, before anything of ours was appended. */
  files: SubmittedFile[];
}

/** Builds the same units again in a folder of their own, with some files changed. `path` is the program, if it is `ok`. */
export async function rebuild(
  { site, units, api, files }: FirstBuild,
  kind: BuildKind,
  changed: SubmittedFile[],
): Promise<ToolResult & { path: string }> {
  const name = basename(siteWithin(site).folder);
  const [from, to] = [join(site.folder, SOURCES), join(site.folder, name, SOURCES)];
  for (const { path, bytes } of files) {
    const appended = readFileSync(join(from, path)).subarray(bytes.length);
    const own = changed.find((file) => file.path === path)?.bytes ?? bytes;
    writeInSite(site, join(name, SOURCES, path), Buffer.concat([own, appended]));
  }
  const checking = kind === 'sanitized' ? SANITIZER_FLAGS : [];
  const again = units.map((unit) => ({ ...unit, object: `${unit.object}.${name}.o` }));
  const compile = async ({ file, flags, object }: ExaminedUnit): Promise<ToolResult> => {
    const all = [...checking, ...flags.map((flag) => flag.replace(from, to)), ...(kind === 'edits' ? EDIT_FLAGS : [])];
    const ready = await precompiledFor(site, { file, flags }, checking);
    const quick = await ready?.compile(all, object);
    return quick && (quick.ok || isAboutEdits(quick.messages)) ? quick : runCompiler(site, all, object);
  };
  const path = join(site.folder, `${name}-game`);
  const failed = (await Promise.all(again.map(compile))).filter(({ ok }) => !ok);
  if (failed.length === 0) return { ...(await link({ site, units: again, api }, kind, path)), path };
  return { ok: false, stdout: '', messages: failed.map(({ messages }) => messages).join(''), path };
}
