// Builds the package. "npm install -g" from a git URL runs this without the build tools, so it fetches them first.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/esbuild'))
  run('npm install --global=false --prefix . --ignore-scripts --include=dev --no-audit --no-fund');
run('node scripts/build.js');
run(
  'node node_modules/typescript/bin/tsc --noEmit false --declaration --emitDeclarationOnly --rootDir . --outDir dist/types',
);
