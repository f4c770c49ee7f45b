import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../../host/package.ts';
import { Markup, markup } from '../markup.ts';

/** One file with nothing to fetch. Its policy lets only our own script run, should any text ever slip through. */
export function page(title: string, body: Markup, scriptName: 'replay.js' | 'sort.js'): string {
  const [style = '', script = ''] = ['page.css', scriptName].map((name) =>
    readFileSync(packagePath('src/app/report/html', name), 'utf8'),
  );
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${new Markup(style.replace(/\s+/g, ' '))}</style>
</head>
<body>
${body}
<script>${new Markup(script)}</script>
</body>
</html>
`.text;
}

export function listSection(title: string, items: string[]): Markup | false {
  return (
    items.length > 0 &&
    markup`<h2>${title}</h2>\n<ul>${items.map((item) => markup`<li class="lines">${item}</li>`)}</ul>\n`
  );
}
