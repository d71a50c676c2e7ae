import type { MiddlewareHandler } from 'hono';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const isLoopbackHost = (host = ''): boolean => LOOPBACK_HOST.test(host);

/** Keeps other sites' pages out: by their Origin and, against DNS rebinding, by the Host that they send. */
export const localOnly: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('host') ?? '';
  const origin = context.req.header('origin');
  // Our own form is sent without a referrer, and so with the Origin "null".
  const ownPage =
    origin === undefined ||
    origin === `http://${host}` ||
    (origin === 'null' && context.req.header('sec-fetch-site') === 'same-origin');
  if (!isLoopbackHost(host) || !ownPage)
    return context.text('Crawldeck answers only to its own address on this computer.\n', 403);
  await next();
  context.header('x-content-type-options', 'nosniff');
  // A result's site must not learn the query, nor any site the token.
  context.header('referrer-policy', 'no-referrer');
  context.header('x-frame-options', 'DENY');
  context.header('cross-origin-resource-policy', 'same-origin');
  context.header('cache-control', 'no-store');
};
