import { withoutStorePassword } from '../../shared/cluster.ts';
import { safeJson, withoutControls } from '../../shared/plain-text.ts';
import type { Status } from '../../shared/progress.ts';
import { UrlState, type Counts } from '../../shared/urls.ts';

/** Results go to standard output: as JSON, or as lines in which crawled text can steer nothing. */
export function print<Value>(
  { json }: { json?: boolean },
  value: Value,
  lines: (value: Value) => (string | false | null)[],
): void {
  const text = json
    ? [safeJson(value)]
    : lines(value).flatMap((line) => (typeof line === 'string' ? [withoutControls(line)] : []));
  if (text.length > 0) process.stdout.write(`${text.join('\n')}\n`);
}

/** Progress and errors go to standard error. */
export function tell(line: string): void {
  process.stderr.write(`${withoutControls(withoutStorePassword(line))}\n`);
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

export function clockTime(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(
    seconds >= 3600 ? 0 : 1,
  );
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

export function describeCounts(counts: Counts): string {
  const shown = UrlState.options.filter((state) => counts[state] > 0 || state === 'indexed');
  return shown.map((state) => `${counts[state].toLocaleString('en')} ${state}`).join(', ');
}

export function statusLines({
  phase,
  counts,
  ending,
  elapsedMs,
  traps,
  changes,
  parkedHosts,
}: Status): (string | false | null)[] {
  return [
    `${phase[0]?.toUpperCase()}${phase.slice(1)} (${clockTime(elapsedMs)}): ${describeCounts(counts)}.`,
    changes &&
      `Recrawl: ${changes.new} new, ${changes.changed} changed, ${changes.gone} gone, ${changes.unchanged} unchanged.`,
    traps > 0 && `${count(traps, 'trap')} found: see "crawldeck export traps".`,
    parkedHosts > 0 && `${count(parkedHosts, 'host')} parked: see "crawldeck hosts".`,
    ending === 'budget' && 'A budget ended the crawl: raise it with "crawldeck resume" to go on.',
    phase === 'interrupted' && 'Go on with "crawldeck resume".',
  ];
}
