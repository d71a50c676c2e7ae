import type { MiddlewareHandler } from 'hono';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Keeps web pages out: by their Origin, and by the Host that a name rebound to 127.0.0.1 would carry. */
export const localOnly: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('host') ?? '';
  const origin = context.req.header('origin');
  // Our own form is sent without a referrer, and so with the Origin "null".
  const ownPage =
    origin === undefined ||
    origin === `http://${host}` ||
    (origin === 'null' && context.req.header('sec-fetch-site') === 'same-origin');
  if (!LOOPBACK_HOST.test(host) || !ownPage)
    return context.text('Crawldeck answers only to its own address on this computer.\n', 403);
  await next();
  context.header('x-content-type-options', 'nosniff');
  context.header('referrer-policy', 'no-referrer');
  context.header('x-frame-options', 'DENY');
  context.header('cross-origin-resource-policy', 'same-origin');
  context.header('cache-control', 'no-store');
};
