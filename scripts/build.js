// One bundle starts several times faster than the same code as separate modules.
import { build } from 'esbuild';

await build({
  entryPoints: { grade: 'src/cli/main.ts', worker: 'src/classroom/worker.ts', index: 'src/index.ts' },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
  banner: {
    js: [
      '#!/usr/bin/env node',
      "import { createRequire as createBundleRequire } from 'node:module';",
      'const require = createBundleRequire(import.meta.url);',
    ].join('\n'),
  },
});
