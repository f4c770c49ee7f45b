// One bundle starts several times faster than the same code as separate modules.
import { build } from 'esbuild';

const common = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning', outdir: 'dist' };
const giveRequire =
  "import { createRequire as requireFor } from 'node:module';\nconst require = requireFor(import.meta.url);";

await Promise.all([
  build({
    ...common,
    entryPoints: { grade: 'src/cli/start.ts' },
    format: 'esm',
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...common,
    entryPoints: { cli: 'src/cli/main.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.url': 'bundleUrl' },
    minifyWhitespace: true,
    lineLimit: 200,
  }),
  build({
    ...common,
    entryPoints: { worker: 'src/classroom/worker.ts', index: 'src/index.ts' },
    format: 'esm',
    banner: { js: giveRequire },
  }),
]);
