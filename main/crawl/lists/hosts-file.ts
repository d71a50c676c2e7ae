import { isIP } from 'node:net';
import { hasKnownSuffix } from '../rules/host-names.ts';
import type { Part } from './lines.ts';

/** Every hosts file begins with these. They are there to be reached, not blocked. */
const OWN_NAME = /^(localhost\d?(\.localdomain\d?)?|local|broadcasthost|ip6-\w+|0\.0\.0\.0)$/i;
const NOWHERE = /^(0\.0\.0\.0|127\.0\.[01]\.1|::1?)$/;

/** The names in a line such as `127.0.0.1 track.test`. Undefined for any other line, such as an address and a note. */
export function readHostsLine(line: string): Part[] | undefined {
  if (!/^[\da-f.:]+(%\w+)?\s/i.test(line)) return undefined;
  const [address = '', ...names] = line.split(/\s+/);
  const isName = (name: string): boolean =>
    OWN_NAME.test(name) || (/^[\p{L}\p{N}_.-]+$/u.test(name) && !isIP(name) && (isSink || hasKnownSuffix(name)));
  // `127.0.0.1 my test server` is a remark.
  const isSink = NOWHERE.test(address) && (names.length === 1 || names.some((name) => name.includes('.')));
  if (!isIP(address) || !names.every(isName)) return undefined;
  return names.map((text) => (OWN_NAME.test(text) ? { text, note: '', leftOut: 'own-name' } : { text, note: '' }));
}
