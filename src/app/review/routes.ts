import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as z from 'zod';
import { messageOf, UsageError } from '../../api/errors.ts';
import { packagePath } from '../../host/package.ts';
import { comparePair, readPairs } from '../classroom/similarity/pairs.ts';
import { CHANGE_REQUEST, ITEM_CHANGE } from './changes.ts';
import { guard } from './guard.ts';
import { renderOralSheet } from './oral/sheet.ts';
import { DOWNLOADS, type Review } from './review.ts';
import { renderShell } from './shell.tsx';
import { sourceViewOf } from './source-view.ts';
import { staffReportOf, studentPageOf, studentViewOf } from './student-view.ts';

const MOST_REQUEST_KB = 1024;
const OWN_PAGE_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'";
const HEADERS = {
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};
const ASSETS = { 'review.js': 'text/javascript', 'review.css': 'text/css' };

const PLAY_REQUEST = z.object({
  seed: z.number(),
  lines: z.array(z.string()),
  args: z.array(z.string()).optional(),
  endsInput: z.boolean().optional(),
  check: z.string().optional(),
});

export function createApp(review: Review, token: string, port: () => number): Hono {
  const app = new Hono();
  const { results } = review;
  app.use(async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    await next();
  });
  app.use(guard(token, port));
  app.use(
    bodyLimit({
      maxSize: MOST_REQUEST_KB * 1024,
      onError: (context) => context.text(`A request may have at most ${MOST_REQUEST_KB} KB.`, 413),
    }),
  );
  app.onError((error, context) => context.text(messageOf(error), error instanceof UsageError ? 400 : 500));

  app.get('/', (context) => context.html(renderShell(token), 200, { 'Content-Security-Policy': OWN_PAGE_POLICY }));
  for (const [name, type] of Object.entries(ASSETS))
    app.get(`/${name}`, (context) =>
      context.body(readFileSync(packagePath('dist', name), 'utf8'), 200, { 'Content-Type': `${type}; charset=utf-8` }),
    );

  app.get('/api/class', async (context) => context.json(await review.news(context.req.query('known'))));
  app.post('/api/items', async (context) => context.json(await review.saveItem(await bodyOf(context, ITEM_CHANGE))));
  app.post('/api/feedback', (context) => {
    review.askForFeedback();
    return context.json({});
  });
  app.get('/api/students/:slug', async (context) =>
    context.json(studentViewOf(await results.now(), context.req.param('slug'), review.marker)),
  );
  app.post('/api/students/:slug', async (context) => {
    const { about, change } = await bodyOf(context, CHANGE_REQUEST);
    return context.json(await review.save(context.req.param('slug'), about, change));
  });
  app.get('/api/students/:slug/source', async (context) =>
    context.json(sourceViewOf(await review.workOf(context.req.param('slug')))),
  );
  app.post('/api/students/:slug/play', async (context) =>
    context.json(await review.play(context.req.param('slug'), await bodyOf(context, PLAY_REQUEST))),
  );
  app.get('/api/pairs', async (context) => context.json(readPairs((await results.now()).folder)));
  app.get('/api/pairs/:id', async (context) => {
    const { store, plan } = await results.now();
    const comparison = await comparePair(context.req.param('id'), store, plan.assignment);
    if (!comparison) throw new UsageError('That pair is no longer in the results.');
    return context.json(comparison);
  });

  // These two carry their own policy.
  app.get('/oral/:slug', async (context) => {
    const [moment, slug] = [await results.now(), context.req.param('slug')];
    return context.html(
      await renderOralSheet({
        report: staffReportOf(moment, slug),
        submission: await review.workOf(slug),
        plan: moment.plan,
      }),
    );
  });
  app.get('/page/:slug', async (context) =>
    context.html(studentPageOf(await results.now(), context.req.param('slug'))),
  );
  app.get('/files/:name', async (context) => {
    const name = DOWNLOADS.find((own) => own === context.req.param('name')) ?? '';
    const path = join((await results.now()).folder, name);
    if (!name || !existsSync(path))
      return context.text('That file is not there now. It is written once the totals are up to date.', 404);
    const headers = {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': `attachment; filename="${name}"`,
    };
    return context.body(Readable.toWeb(createReadStream(path)) as ReadableStream, 200, headers);
  });
  return app;
}

async function bodyOf<Body>({ req }: Context, shape: z.ZodType<Body>): Promise<Body> {
  const parsed = shape.safeParse(await req.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  throw new UsageError(parsed.error.issues.map(({ message }) => message).join('\n'));
}
