import { create } from 'zustand';
import type { FeedRow, ServiceEvent } from '../../shared/events.ts';
import type { HostRow } from '../../shared/progress.ts';
import { countFetched } from '../../shared/urls.ts';
import { subscribe } from '../api/client.ts';
import { common } from '../text/common.ts';
import { visible } from '../text/sanitize.ts';
import { problemText } from '../text/sentences.ts';
import { extendFeed } from './feed.ts';
import { loadLibrary, setStatus, useLibrary, type Library } from './library.ts';
import { useNavigation } from './navigation.ts';
import { refreshQueries } from './query-client.ts';
import { reportError, showToast, toastProblem } from './toasts.ts';

/** Events are drawn in batches, so that the window leaves the processor to the crawl. */
const BATCH_MS = 500;
/** Past this many pages a second the processor is what limits the crawl, and no one can read along. */
export const FAST_RATE = 50;
const FAST_BATCH_MS = 1000;
/** A crawl that another process runs sends no events. */
const ELSEWHERE_POLL_MS = 2000;

/** What events tell of the open crawl, beyond its status. */
interface Live {
  feed: FeedRow[];
  hosts: HostRow[];
  stalledSeconds: number | null;
}

export const useLive = create<Live>(() => ({ feed: [], hosts: [], stalledSeconds: null }));

let waiting: ServiceEvent[] = [];

function applyProgress({ crawl, status, feed, hosts }: Extract<ServiceEvent, { type: 'progress' }>): void {
  const before = useLibrary.getState().statuses[crawl];
  setStatus(crawl, status);
  if (crawl !== useNavigation.getState().crawl) return;
  const stillStalled =
    before && status.phase === 'running' && countFetched(before.counts) === countFetched(status.counts);
  useLive.setState((live) => ({
    feed: extendFeed(live.feed, feed),
    hosts,
    stalledSeconds: stillStalled ? live.stalledSeconds : null,
  }));
}

/** A window in front gets no desktop notification, so it tells of a crawl that ended out of sight. */
function applyEnd({ crawl, status }: Extract<ServiceEvent, { type: 'ended' }>): void {
  setStatus(crawl, status);
  const name = useLibrary.getState().crawls.find(({ id }) => id === crawl)?.name;
  if (!name || crawl === useNavigation.getState().crawl) return;
  if (status.problem) showToast({ text: `${visible(name)}: ${problemText(status.problem)}`, failed: true });
  else if (status.phase === 'finished') showToast({ text: common('hasFinished', { name }) });
}

function applyWaiting(): void {
  const events = waiting;
  waiting = [];
  const open = useNavigation.getState().crawl;
  for (const event of events) {
    if (event.type === 'progress') applyProgress(event);
    else if (event.type === 'ended') applyEnd(event);
    else if (event.type === 'problem') toastProblem(event.problem);
    else if (event.type === 'stalled' && event.crawl === open) useLive.setState({ stalledSeconds: event.seconds });
  }
  if (events.some(({ type }) => type !== 'progress' && type !== 'stalled')) refreshQueries();
  if (events.some(({ type }) => type === 'library' || type === 'changed')) loadLibrary().catch(reportError);
}

function onEvent(event: ServiceEvent): void {
  const fast = event.type === 'progress' && event.status.pagesPerSecond > FAST_RATE;
  if (waiting.push(event) === 1) setTimeout(applyWaiting, fast ? FAST_BATCH_MS : BATCH_MS);
  const phaseChanged = 'status' in event && event.status.phase !== useLibrary.getState().statuses[event.crawl]?.phase;
  if (phaseChanged) applyWaiting();
}

function onConnection(connected: boolean): void {
  const regained = connected && !useLibrary.getState().connected;
  useLibrary.setState({ connected });
  if (regained) loadLibrary().then(refreshQueries, reportError);
}

const runningCrawls = ({ statuses }: Library): string =>
  Object.keys(statuses)
    .filter((crawl) => statuses[crawl]?.phase === 'running')
    .join();

/** Keeps the stores in step with the service, for the life of the window. */
export function followService(): void {
  subscribe(onEvent, onConnection);
  // Polling stops when a crawl pauses, so its screens need one more fetch to show the final figures.
  useLibrary.subscribe((library, before) => {
    if (runningCrawls(library) !== runningCrawls(before)) refreshQueries();
  });
  useNavigation.subscribe(({ crawl }, before) => {
    if (crawl !== before.crawl) useLive.setState(useLive.getInitialState());
  });
  // The command line may have started or changed a crawl while the window was in the background.
  window.addEventListener('focus', () => loadLibrary().catch(reportError));
  setInterval(() => {
    const { statuses, connected } = useLibrary.getState();
    if (connected && Object.values(statuses).some((status) => status?.elsewhere)) loadLibrary().catch(reportError);
  }, ELSEWHERE_POLL_MS);
}
