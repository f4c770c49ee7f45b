import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/host/package.ts';

export const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

export const textOf = (page) => readFileSync(packagePath(page), 'utf8');
