// One bundle starts several times faster than the same code as separate modules.
import { build } from 'esbuild';

/**
 * jschardet also names the language of every text, which we never use. That would unpack its models on each start,
 * which takes 0.1 s; without it they are unpacked only for text that is neither ASCII nor Unicode.
 */
const withoutLanguageGuess = {
  name: 'without-language-guess',
  setup: (bundler) =>
    bundler.onLoad({ filter: /jschardet.build.pipeline.language\.js$/ }, () => ({
      contents: 'export const fillLanguages = (_, results) => results;',
    })),
};

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  outdir: 'dist',
  plugins: [withoutLanguageGuess],
  // write-file-atomic mixes this into the names of its temporary files.
  define: { __filename: '"grade"' },
};
const commonJs = { ...common, format: 'cjs', outExtension: { '.js': '.cjs' }, minifyWhitespace: true, lineLimit: 200 };
const giveRequire =
  "import { createRequire as requireFor } from 'node:module';\nconst require = requireFor(import.meta.url);";

await Promise.all([
  build({
    ...common,
    entryPoints: { grade: 'src/app/cli/start.ts' },
    format: 'esm',
    banner: { js: `#!/usr/bin/env node\n${giveRequire}` },
  }),
  build({
    ...commonJs,
    entryPoints: { cli: 'src/app/cli/main.ts', transform: 'src/app/games/transform.ts' },
    define: { ...common.define, 'import.meta.url': 'bundleUrl' },
  }),
  build({
    ...common,
    entryPoints: { worker: 'src/app/classroom/worker.ts', index: 'src/app/library.ts', game: 'src/kit/index.ts' },
    format: 'esm',
    banner: { js: giveRequire },
  }),
]);
