import { renderToString } from 'preact-render-to-string';

/** The page before its script has run. */
export function renderShell(token: string): string {
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>grade review</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href={`/review.css?token=${token}`} />
        <script defer src={`/review.js?token=${token}`} />
      </head>
      <body>
        <noscript>This page needs JavaScript.</noscript>
      </body>
    </html>,
  );
  return `<!doctype html>${html}`;
}
