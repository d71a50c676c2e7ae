// Where the replay server keeps a saved address. Scripts read `location.pathname` and build addresses from `/`, so one
// origin, the home, has its own paths. Every other is under a prefix: `/__replay/https/cdn.example.org/app.js`.

/** Node.js and browsers both have it, but this folder is checked against the types of neither. */
declare const URL: new (href: string, base: string) => { origin: string };

export const PREFIX = '/__replay/';
export const CLIENT_PATH = `${PREFIX}client.js`;
const PREFIXED = /^\/__replay\/(https?)\/([^/?#]+)([^]*)$/;
const WITH_HOST = /^(?:https?:)?[/\\]{2,}[^/\\?#]*/i;

export const prefixOf = (origin: string): string => PREFIX + origin.replace('://', '/');

/** The saved address that a path of the server stands for. */
export function savedAddress(path: string, home: string): string {
  const [, scheme, host, rest] = PREFIXED.exec(path) ?? [];
  return scheme ? `${scheme}://${host}${rest}` : home + path;
}

function originOf(start: string, base: string): string | undefined {
  try {
    return new URL(start, base).origin;
  } catch {
    return undefined;
  }
}

/**
 * What to write for `href` in a document of the origin `from`, or undefined if it is right as it is. Only its start is
 * replaced, so that the browser still encodes the rest as it would have.
 */
export function replayHref(href: string, from: string, home: string): string | undefined {
  // `https:example.org` has a host too, unless the document has that scheme.
  const plain = href.replace(/[\t\r\n]/g, '').replace(/^(https?:)[/\\]?(?![/\\])/i, (written, scheme: string) => {
    return from.startsWith(scheme.toLowerCase()) ? written.slice(scheme.length) : `${scheme}//`;
  });
  const start = WITH_HOST.exec(plain)?.[0];
  if (start === undefined) {
    const isRooted = /^[/\\]/.test(plain) && !plain.startsWith(PREFIX);
    if (isRooted && from !== home) return prefixOf(from) + plain;
    return plain === href ? undefined : plain;
  }
  const origin = originOf(start, from);
  if (origin === undefined) return undefined;
  const rest = plain.slice(start.length).replace(/^(?![/\\])/, '/');
  // In another origin's document, a bare path would be taken for that origin's. `//` would begin a host.
  const isBare = origin === home && from === home && !/^[/\\]{2}/.test(rest) && !rest.startsWith(PREFIX);
  return isBare ? rest : prefixOf(origin) + rest;
}
