/** The server has refused, and said why. Any other failure means that it cannot be reached. */
export class Refusal extends Error {}

/** The fault was the server's own, so the same request may yet succeed. */
export class Mishap extends Refusal {}

const token = new URLSearchParams(location.search).get('token') ?? '';

export function urlOf(parts: string[], query: Record<string, string> = {}): string {
  return `/${parts.map(encodeURIComponent).join('/')}?${new URLSearchParams({ ...query, token })}`;
}

export function get<Answer>(parts: string[], query?: Record<string, string>): Promise<Answer> {
  return answerOf(fetch(urlOf(['api', ...parts], query)));
}

export function post<Answer>(parts: string[], body: object): Promise<Answer> {
  const headers = { 'Content-Type': 'application/json' };
  return answerOf(fetch(urlOf(['api', ...parts]), { method: 'POST', headers, body: JSON.stringify(body) }));
}

async function answerOf<Answer>(request: Promise<Response>): Promise<Answer> {
  const response = await request;
  if (response.ok) return response.json();
  // A server that was started anew on this port has another token.
  throw new (response.status === 403 ? Error : response.status >= 500 ? Mishap : Refusal)(await response.text());
}
