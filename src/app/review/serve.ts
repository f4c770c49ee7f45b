import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { messageOf, UsageError } from '../../api/errors.ts';
import type { Review } from './review.ts';
import { createApp } from './routes.ts';

export interface Serving {
  url: string;
  close(): void;
}

const LOOPBACK = '127.0.0.1';

/** Port 0 stands for any that is free. */
export async function serve(review: Review, wantedPort: number): Promise<Serving> {
  const token = randomBytes(24).toString('base64url');
  const port = (): number => (server.address() as AddressInfo | null)?.port ?? 0;
  const server = createServer(getRequestListener(createApp(review, token, port).fetch));
  await once(server.listen(wantedPort, LOOPBACK), 'listening').catch((error) => {
    const why = error.code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new UsageError(`cannot listen on port ${wantedPort}: ${why}. Leave out --port to get a free one.`);
  });
  return { url: `http://${LOOPBACK}:${port()}/?token=${token}`, close: () => void server.close() };
}
