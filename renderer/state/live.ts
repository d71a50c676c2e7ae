import { create } from 'zustand';
import type { FeedRow, ReindexProgress, ServiceEvent } from '../../shared/events.ts';
import type { HostRow } from '../../shared/progress.ts';
import { countDone } from '../../shared/urls.ts';
import { subscribe, type Connection } from '../api/client.ts';
import { common } from '../text/common.ts';
import { sanitize } from '../text/sanitize.ts';
import { problemText } from '../text/sentences.ts';
import { extendFeed } from './feed.ts';
import { applyImporting } from './imports.ts';
import { loadLibrary, setStatus, useLibrary, type Library } from './library.ts';
import { setQuery, showCrawl, useNavigation } from './navigation.ts';
import { refreshQueries } from './query-client.ts';
import { reportError, showToast, toastProblem } from './toasts.ts';

/** Events are applied in batches, so that rendering takes little CPU from the crawl. */
const BATCH_MS = 500;
/** Above this rate the crawl is limited by CPU and the feed is too fast to read, so the window updates less often. */
export const FAST_PAGES_PER_SECOND = 50;
const FAST_BATCH_MS = 1000;
/** A crawl that is under way and sends no events, as when another process runs it, has its status polled. */
const SILENT_POLL_MS = 2000;

/** What events report about the open crawl, besides its status. */
interface Live {
  feed: FeedRow[];
  hosts: HostRow[];
  stalledSeconds: number | null;
}

export const useLive = create<Live>(() => ({ feed: [], hosts: [], stalledSeconds: null }));

/** When a command last changed a crawl's rules, settings or stored pages, in ms since 1970. */
export const useChangedAt = create<number>(() => 0);

/** By crawl, the indexes that are being rebuilt. */
export const useReindexing = create<Record<string, ReindexProgress>>(() => ({}));

let pendingEvents: ServiceEvent[] = [];
/** The crawls that have reported since the last poll. */
const heardFrom = new Set<string>();

function applyProgress({ crawl, status, feed, hosts }: Extract<ServiceEvent, { type: 'progress' }>): void {
  const before = useLibrary.getState().statuses[crawl];
  setStatus(crawl, status);
  if (crawl !== useNavigation.getState().crawl) return;
  const stillStalled = before && status.phase === 'running' && countDone(before) === countDone(status);
  useLive.setState((live) => ({
    feed: extendFeed(live.feed, feed),
    hosts,
    stalledSeconds: stillStalled ? live.stalledSeconds : null,
  }));
}

/** A focused window gets no desktop notification, so a toast says when a crawl other than the open one ends. */
function applyEnd({ crawl, status }: Extract<ServiceEvent, { type: 'ended' }>): void {
  setStatus(crawl, status);
  const name = useLibrary.getState().crawls.find(({ id }) => id === crawl)?.name;
  if (!name || crawl === useNavigation.getState().crawl) return;
  if (status.problem) showToast({ text: `${sanitize(name)}: ${problemText(status.problem)}`, failed: true });
  else if (status.phase === 'finished') showToast({ text: common('hasFinished', { name }) });
}

function applyReindexing(event: ReindexProgress): void {
  const { [event.crawl]: before, ...others } = useReindexing.getState();
  useReindexing.setState(event.finished ? others : { ...others, [event.crawl]: event }, true);
}

function announceMatches({ crawl, searches }: Extract<ServiceEvent, { type: 'matches' }>): void {
  const count = searches.reduce((sum, { total }) => sum + total, 0);
  const queries = searches.map(({ query }) => `“${sanitize(query)}”`).join(', ');
  const show = (): void => {
    showCrawl(crawl, 'search');
    setQuery('');
  };
  showToast({ text: common('newMatches', { count, queries }), show });
}

/** The end of a run moves the next scheduled one. A worker's failure is in no list, and loading one would hide it. */
function outdatesLibrary(event: ServiceEvent): boolean {
  return event.type === 'library' || event.type === 'changed' || (event.type === 'ended' && !event.status.problem);
}

function applyPendingEvents(): void {
  const events = pendingEvents;
  pendingEvents = [];
  const open = useNavigation.getState().crawl;
  for (const event of events) {
    if (event.type === 'progress') applyProgress(event);
    else if (event.type === 'ended') applyEnd(event);
    else if (event.type === 'reindexing') applyReindexing(event);
    else if (event.type === 'matches') announceMatches(event);
    else if (event.type === 'problem') toastProblem(event.problem);
    else if (event.type === 'stalled' && event.crawl === open) useLive.setState({ stalledSeconds: event.seconds });
  }
  if (events.some(({ type }) => type === 'changed')) useChangedAt.setState(Date.now(), true);
  if (events.some(({ type }) => type !== 'progress' && type !== 'stalled' && type !== 'reindexing')) refreshQueries();
  if (events.some(outdatesLibrary)) loadLibrary().catch(reportError);
}

function onEvent(event: ServiceEvent): void {
  if (event.type === 'importing') return applyImporting(event);
  if (event.type === 'progress') heardFrom.add(event.crawl);
  const fast = event.type === 'progress' && event.status.pagesPerSecond > FAST_PAGES_PER_SECOND;
  if (pendingEvents.push(event) === 1) setTimeout(applyPendingEvents, fast ? FAST_BATCH_MS : BATCH_MS);
  const phaseChanged = 'status' in event && event.status.phase !== useLibrary.getState().statuses[event.crawl]?.phase;
  if (phaseChanged) applyPendingEvents();
}

/** Events are lost until the stream opens, also for the first time: a crawl may end just as the page loads. */
function onConnection(connection: Connection): void {
  useLibrary.setState({ connection });
  useReindexing.setState({}, true);
  if (connection === 'open') loadLibrary().then(refreshQueries, reportError);
}

/** If the service cannot be reached, the window says so already, and a failed poll adds nothing. */
function loadLibraryIfConnected(): void {
  if (useLibrary.getState().connection === 'open') loadLibrary().catch(reportError);
}

function pollSilentCrawls(): void {
  const silent = Object.entries(useLibrary.getState().statuses).some(
    ([crawl, status]) => (status?.phase === 'running' || status?.phase === 'paused') && !heardFrom.has(crawl),
  );
  heardFrom.clear();
  if (silent) loadLibraryIfConnected();
}

const runningCrawls = ({ statuses }: Library): string =>
  Object.keys(statuses)
    .filter((crawl) => statuses[crawl]?.phase === 'running')
    .join();

/** Keeps the stores in step with the service, for the life of the window. */
export function subscribeToService(): void {
  subscribe(onEvent, onConnection);
  // Polling stops when a crawl pauses, so its screens need one more fetch to show the final figures.
  useLibrary.subscribe((library, before) => {
    if (runningCrawls(library) !== runningCrawls(before)) refreshQueries();
  });
  useNavigation.subscribe(({ crawl }, before) => {
    if (crawl !== before.crawl) useLive.setState(useLive.getInitialState());
  });
  // The command line may have started or changed a crawl while the window was in the background.
  window.addEventListener('focus', loadLibraryIfConnected);
  setInterval(pollSilentCrawls, SILENT_POLL_MS);
}
