import { withoutStorePassword } from '../../shared/cluster.ts';
import { localTime } from '../../shared/codes/phrases.ts';
import { safeJson, withoutControls } from '../../shared/plain-text.ts';
import type { Status } from '../../shared/progress.ts';
import { describeTimeLeft } from '../../shared/text/time-left.ts';
import { UrlState, type Progress } from '../../shared/urls.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, found: 3, interrupted: 130 } as const;

/** Lines of output. Those that are `false` or null are left out. */
export type Lines = (string | false | null)[];

/** Results go to standard output: the value as JSON, or the lines, without escape sequences from crawled text. */
export function print({ json }: { json?: boolean }, value: unknown, lines: Lines): void {
  const text = json
    ? [safeJson(value)]
    : lines.flatMap((line) => (typeof line === 'string' ? withoutControls(line) : []));
  if (text.length > 0) process.stdout.write(`${text.join('\n')}\n`);
}

/** Progress and errors go to standard error. */
export function tell(line: string): void {
  process.stderr.write(`${withoutControls(withoutStorePassword(line))}\n`);
}

/** Whether a line of progress on standard error can be rewritten, after `CLEAR_LINE`. */
export const isLiveTerminal = (): boolean => process.stderr.isTTY && process.env.TERM !== 'dumb';
export const CLEAR_LINE = '\r\x1b[K';

export function count(n: number, noun: string): string {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function clockTime(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const hours = seconds >= 3600 ? [Math.floor(seconds / 3600)] : [];
  return [...hours, Math.floor(seconds / 60) % 60, seconds % 60].map((part) => `${part}`.padStart(2, '0')).join(':');
}

/** "12 indexed" and so on, for each of the states that has any URL. Revisits that wait stand where `queued` does. */
export function countsInWords(
  { counts, revisits }: Progress,
  states: readonly UrlState[] = UrlState.options,
): string[] {
  return states.flatMap((state) => [
    ...(counts[state] > 0 || state === 'indexed' ? [`${counts[state].toLocaleString('en')} ${state}`] : []),
    ...(state === 'queued' && revisits > 0 ? [`${revisits.toLocaleString('en')} to revisit`] : []),
  ]);
}

export const describeCounts = (progress: Progress): string => countsInWords(progress).join(', ');

/** A redirect or a broken link or two are not worth a look, though they may be half of a tiny crawl. */
const MIN_REPORTED_WASTE = 10;

export function statusLines(status: Status): Lines {
  const { phase, ending, elapsedMs, traps, changes, failedRevisits, parkedHosts } = status;
  const shown = (status.resumesAt ?? 0) > Date.now() ? 'waiting' : phase;
  return [
    `${shown[0]?.toUpperCase()}${shown.slice(1)} (${clockTime(elapsedMs)}): ${describeCounts(status)}.`,
    changes &&
      `Recrawl: ${changes.new} new, ${changes.changed} changed, ${changes.gone} gone, ${changes.unchanged} unchanged.`,
    failedRevisits > 0 &&
      `${count(failedRevisits, 'URL')} could not be fetched again, and kept the stored version: see "crawldeck report".`,
    status.timeLeft && `Time: ${describeTimeLeft(status.timeLeft, 'en')}.`,
    status.wasted >= MIN_REPORTED_WASTE &&
      `${percent(status.wasted / status.requests)} of ${count(status.requests, 'request')} brought nothing new: see "crawldeck costs".`,
    traps > 0 && `${count(traps, 'trap')} found: see "crawldeck export traps".`,
    parkedHosts > 0 && `${count(parkedHosts, 'host')} parked: see "crawldeck hosts".`,
    status.resumesAt !== undefined &&
      `A host asked us to wait until ${localTime(status.resumesAt, 'cli')}: go on then with "crawldeck resume".`,
    status.outOfTime && 'The time limit ended the crawl: "crawldeck resume" goes on for as long again.',
    ending === 'budget' && !status.outOfTime && 'A budget ended the crawl: raise it with "crawldeck resume" to go on.',
    phase === 'interrupted' && 'Go on with "crawldeck resume".',
  ];
}
