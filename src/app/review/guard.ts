import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';

/**
 * Lets a request through only if it was made for this server, by its own page or none, with the token. Any site that
 * the marker has open can send requests to loopback, also under a name of its own that it has pointed there.
 */
export function guard(token: string, port: () => number): MiddlewareHandler {
  const wanted = Buffer.from(token);
  return async (context, next) => {
    const { req } = context;
    const [host = '', origin] = [req.header('host'), req.header('origin')];
    const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port()}`).host);
    if (!hosts.includes(host)) return context.text(`This server answers only as ${hosts.join(' or ')}.`, 403);
    if (origin !== undefined && origin !== `http://${host}`)
      return context.text('This request came from another site.', 403);
    const given = Buffer.from(req.query('token') ?? '');
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
      return context.text('Open the whole address that "grade review" printed. It is new at every start.', 403);
    return next();
  };
}
