// What keeps a replayed page off the network in an ordinary browser, whatever its addresses say.

const SOURCES = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
const LIMITS = "form-action 'self'; base-uri 'self'; frame-ancestors 'self'";
/** No pop-ups, and so no window that the guard has not been put into. */
const SANDBOX = 'sandbox allow-same-origin allow-forms allow-downloads';

export const POLICIES = {
  /** For a page that has the guard, and for a script, which may be run as a worker. */
  scripted: `${SOURCES}; ${LIMITS}; ${SANDBOX} allow-scripts allow-modals`,
  /** A sandbox would turn the browser's own viewer off. */
  viewer: `${SOURCES}; ${LIMITS}`,
  /** For all else. An SVG image, opened by itself, could run scripts too. */
  inert: `${SOURCES}; ${LIMITS}; ${SANDBOX}`,
};

export const COMMON_HEADERS = {
  // Where it is known, this also stops what no content policy can: navigation, prefetching, DNS and WebRTC.
  // It would refuse every redirect too, and the server's all lead to its own paths.
  'connection-allowlist': '(response-origin); redirects=allow',
  'x-dns-prefetch-control': 'off',
  'cross-origin-resource-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  // The server learns from the referrer which origin a bare path belongs to.
  'referrer-policy': 'same-origin',
  'permissions-policy': 'camera=(), microphone=(), geolocation=(), payment=(), usb=()',
  'x-robots-tag': 'noindex',
  // A block holds at once, and the port may serve another crawl tomorrow.
  'cache-control': 'no-store',
};
