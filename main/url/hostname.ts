import { CrawldeckError } from '../../shared/problem.ts';
import { hostnameOf, toAddress } from './canonical.ts';

/** The host name in what a person typed for one: a name, a name and port, or a whole URL. */
export function parseHostname(text: string): string {
  const address = toAddress(text.includes('://') ? text : `http://${text}`);
  if (!address) throw new CrawldeckError('bad-url', { text });
  return hostnameOf(address.key);
}
