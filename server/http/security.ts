import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { ApiError } from '../../core/model/api';
import { LOCKED_PAGE, LOCKED_STYLE_SOURCE } from './locked-page';

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::(\d{1,5}))?$/i;

export const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' ${LOCKED_STYLE_SOURCE}`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'cache-control': 'no-store',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
} as const;

const NEEDS_TOKEN = 'Open the address that "harness-scorecard serve" printed. Its token changes at each start.';

/** Lets through only requests that name this machine, come from our own page, and hold the token. */
export function guard(app: FastifyInstance, token: string): void {
  const expected = sha256(token);
  const isToken = (offered: string | null | undefined): boolean =>
    typeof offered === 'string' && timingSafeEqual(sha256(offered), expected);

  app.addHook('onRequest', async (request, reply) => {
    reply.headers(SECURITY_HEADERS);
    const { host = '', origin, authorization = '' } = request.headers;
    // Any port will do: a tunnel may forward another one here, and a rebound DNS name fails on the name.
    const loopback = LOOPBACK_HOST.exec(host);
    if (!loopback) return refuse(reply, 403, 'This server answers only as 127.0.0.1 or localhost.');
    if (origin !== undefined && origin !== `http://${host}`)
      return refuse(reply, 403, 'This server answers only its own page.');

    // Browsers share cookies among a host's ports, so each dashboard needs a name of its own.
    const cookieName = `harness_scorecard_${loopback[1] ?? 80}`;
    const isKnown =
      isToken(/^Bearer +(\S+)$/i.exec(authorization)?.[1]) || cookieValues(request, cookieName).some(isToken);
    const { path, query } = splitUrl(request.url);
    if (request.method === 'GET' && query.has('token')) {
      const isRight = isToken(query.get('token'));
      if (isRight) reply.header('set-cookie', `${cookieName}=${token}; Path=/; HttpOnly; SameSite=Strict`);
      query.delete('token');
      if (isRight || isKnown) return reply.redirect(query.size > 0 ? `${path}?${query}` : path, 302);
    }
    if (isKnown) return undefined;
    reply.header('www-authenticate', 'Bearer');
    return isApiPath(path) ? refuse(reply, 401, NEEDS_TOKEN) : reply.code(401).type('text/html').send(LOCKED_PAGE);
  });
}

export function isApiPath(url: string): boolean {
  return /^\/api(?:[/?]|$)/.test(url);
}

export function refuse(reply: FastifyReply, status: number, error: string): FastifyReply {
  return reply.code(status).send({ error } satisfies ApiError);
}

function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function cookieValues(request: FastifyRequest, name: string): string[] {
  const pairs = request.headers.cookie?.split(/;\s*/) ?? [];
  return pairs.filter((pair) => pair.startsWith(`${name}=`)).map((pair) => pair.slice(name.length + 1));
}

/** The path starts with one slash only: with two, a redirect to it would lead to another host. */
function splitUrl(url: string): { readonly path: string; readonly query: URLSearchParams } {
  const [path = '', ...query] = url.split('?');
  return { path: path.replace(/^[/\\]*/, '/'), query: new URLSearchParams(query.join('?')) };
}
