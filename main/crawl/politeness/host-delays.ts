// The `hostDelay` setting: entries such as `example.org=5000`, each of which replaces `delay` for one host.
import { CrawldeckError } from '../../../shared/problem.ts';
import { CrawlSettings } from '../../../shared/settings.ts';
import { parseHostname } from '../../url/hostname.ts';

/** It is asked before every request, and a list never changes once it is in force. */
const parsed = new WeakMap<string[], ReadonlyMap<string, number>>();

function parseEntry(text: string): [host: string, ms: number] {
  const [, host, ms] = /^([^\s=*]+)\s*=\s*(\d+)$/.exec(text) ?? [];
  if (host === undefined || !CrawlSettings.shape.delay.safeParse(Number(ms)).success)
    throw new CrawldeckError('bad-host-delay', { text: text.slice(0, 200) });
  return [parseHostname(host), Number(ms)];
}

/** In ms, by host name. Of two entries for one host, the later counts. */
export function parseHostDelays(entries: string[]): ReadonlyMap<string, number> {
  let delays = parsed.get(entries);
  if (!delays) parsed.set(entries, (delays = new Map(entries.map(parseEntry))));
  return delays;
}

export function formatHostDelays(delays: ReadonlyMap<string, number>): string[] {
  return [...delays].map(([host, ms]) => `${host}=${ms}`);
}

const PACE_SETTINGS = [
  'delay',
  'perHost',
  'perAddress',
  'concurrency',
  'maxRequestsPerMinute',
  'maxBytesPerSecond',
] as const;

/** A test for the hosts whose pace a change of the settings alters. */
export function hostsWithOtherPace(before: CrawlSettings, after: CrawlSettings): (host: string) => boolean {
  const all = PACE_SETTINGS.some((name) => before[name] !== after[name]);
  return (host) => all || parseHostDelays(before.hostDelay).get(host) !== parseHostDelays(after.hostDelay).get(host);
}
