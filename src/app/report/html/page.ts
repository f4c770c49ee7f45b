import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { memoize } from 'es-toolkit';
import { type ComponentChildren, Fragment, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { visible } from '../../../api/visible.ts';
import { packagePath } from '../../../host/package.ts';
import { Markup, markup } from '../markup.ts';

/** The files of scripts/, as the build bundles them. */
type ScriptName = 'student' | 'class';

const bundled = memoize((name: string) => new Markup(readFileSync(packagePath('dist/pages', name), 'utf8').trimEnd()));
const hashOf = memoize(({ text }: Markup) => createHash('sha256').update(text).digest('base64'));

/** One file with nothing to fetch. Its policy lets only the named script run, should any text ever slip through. */
export function page(title: string, body: ComponentChildren, scriptName?: ScriptName): string {
  return documentOf(title, visible(htmlOf(body)), scriptName);
}

/** For a body made only of parts/, which draw control characters themselves. A second pass would add a third to its time. */
export function pageOfParts(title: string, body: ComponentChildren, scriptName?: ScriptName): string {
  return documentOf(title, htmlOf(body), scriptName);
}

function documentOf(title: string, html: string, scriptName: ScriptName | undefined): string {
  const script = scriptName && bundled(`${scriptName}.js`);
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? `; script-src 'sha256-${hashOf(script)}'` : ''}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${bundled('page.css')}</style>
</head>
<body>
${new Markup(html)}
${script && markup`<script>${script}</script>`}
</body>
</html>
`.text;
}

function htmlOf(body: ComponentChildren): string {
  return renderToString(h(Fragment, null, body));
}
