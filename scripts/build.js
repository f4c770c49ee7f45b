// One bundle starts several times faster than the same code as separate modules.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/**
 * Nearly all text is ASCII or Unicode, which jschardet tells without its 1 MB of models. They go in a file of their
 * own, and its guess at each text's language, which needs them and which we never use, is left out. That saves 0.13 s
 * on every start.
 */
const lazyCharsetModels = {
  name: 'lazy-charset-models',
  setup(bundler) {
    bundler.onLoad({ filter: /jschardet.build.pipeline.language\.js$/ }, () => ({
      contents: 'export const fillLanguages = (_, results) => results;',
    }));
    bundler.onLoad({ filter: /jschardet.build.models.models\.bin\.js$/ }, () => ({
      contents: "export const readBytes = () => require('./charset-models.cjs').readBytes();",
    }));
  },
};

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  outdir: 'dist',
  plugins: [lazyCharsetModels],
  external: ['./charset-models.cjs'],
  // write-file-atomic mixes this into the names of its temporary files.
  define: { __filename: '"grade"' },
};
const commonJs = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
};
const giveRequire =
  "import { createRequire as requireFor } from 'node:module';\nconst require = requireFor(import.meta.url);";
const browser = { bundle: true, minify: true, target: 'es2022', logLevel: 'warning', outdir: 'dist' };

await Promise.all([
  // What the static pages inline.
  build({
    ...browser,
    outdir: 'dist/pages',
    entryPoints: ['page.css', 'scripts/student.tsx', 'scripts/class.ts'].map((name) => `src/app/report/html/${name}`),
    entryNames: '[name]',
  }),
  build({
    ...browser,
    entryPoints: ['main.tsx', 'review.css'].map((name) => ({ in: `src/app/review/browser/${name}`, out: 'review' })),
  }),
  build({
    ...common,
    entryPoints: { grade: 'src/app/cli/bin.ts' },
    format: 'esm',
    // Ubuntu 22.04's own.
    target: 'node12',
    banner: {
      js: "#!/usr/bin/env node\nimport { createRequire } from 'module';\nconst load = createRequire(import.meta.url);",
    },
  }),
  build({
    ...commonJs,
    entryPoints: { start: 'src/app/cli/start.ts' },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "const bundleUrl = require('node:url').pathToFileURL(__filename);" },
  }),
  build({
    ...commonJs,
    entryPoints: { cli: 'src/app/cli/main.ts', 'game-tools': 'src/app/games/game-tools.ts' },
    define: { ...common.define, 'import.meta.url': 'bundleUrl' },
  }),
  build({
    ...commonJs,
    plugins: [],
    entryPoints: {
      'charset-models': 'node_modules/jschardet/build/models/models.bin.js',
      'tree-sitter': 'node_modules/web-tree-sitter/web-tree-sitter.cjs',
    },
  }),
  build({
    ...common,
    entryPoints: { worker: 'src/app/classroom/worker.ts', index: 'src/app/library.ts', game: 'src/app/game-entry.ts' },
    format: 'esm',
    banner: { js: giveRequire },
  }),
]);

for (const name of ['web-tree-sitter', 'tree-sitter-cpp'])
  copyFileSync(`node_modules/${name}/${name}.wasm`, `dist/${name}.wasm`);

// esbuild leaves regular expressions and tagged templates as they are. One character beyond ASCII would make V8 keep the
// whole source at two bytes a character; the bin reads it as Latin-1.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync('dist/cli.cjs', readFileSync('dist/cli.cjs', 'utf8').replace(/[\u0080-\uffff]/g, escaped));
