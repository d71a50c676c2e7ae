import { createContext, useContext } from 'react';
import { create } from 'zustand';
import type { CrawlSummary } from '../../shared/commands.ts';
import type { Status } from '../../shared/progress.ts';
import { api, type Connection } from '../api/client.ts';

export interface Library {
  crawls: CrawlSummary[];
  /** By crawl id. Events update these, so they are newer than the `status` in `crawls`. */
  statuses: Record<string, Status | null>;
  connection: Connection;
}

export const useLibrary = create<Library>(() => ({ crawls: [], statuses: {}, connection: 'open' }));

/**
 * Replies and events overtake each other: a list that was read while a short crawl ran can arrive after that crawl's
 * last event. So each is numbered, a reply when it is asked for, and none replaces what a later one brought.
 */
let latestNumber = 0;
let listNumber = 0;
const statusNumbers = new Map<string, number>();

/** A crawl whose store failed could not record why, and is listed as merely interrupted. */
function keepFailure(listed: Status | null, known: Status | null | undefined): Status | null {
  return listed?.phase === 'interrupted' && known?.phase === 'stopped' && known.problem ? known : listed;
}

export async function loadLibrary(): Promise<void> {
  const number = ++latestNumber;
  const crawls = await api.listCrawls({});
  if (number < listNumber) return;
  listNumber = number;
  useLibrary.setState(({ statuses }) => {
    const listed = crawls.map(({ id, status }) => [id, keepFailure(status, statuses[id])] as const);
    const newer = Object.entries(statuses).filter(([id]) => (statusNumbers.get(id) ?? 0) > number);
    return { crawls, statuses: Object.fromEntries([...listed, ...newer]) };
  });
}

export function setStatus(crawl: string, status: Status): void {
  statusNumbers.set(crawl, ++latestNumber);
  useLibrary.setState(({ statuses }) => ({ statuses: { ...statuses, [crawl]: status } }));
}

/** Whether the crawl is running or, with none named, any crawl. */
export function useIsRunning(crawl: string | undefined): boolean {
  return useLibrary(({ statuses }) =>
    (crawl === undefined ? Object.values(statuses) : [statuses[crawl]]).some((status) => status?.phase === 'running'),
  );
}

export type DisplayPhase = Status['phase'] | 'failed' | 'waiting';

/** The phase as it is shown: a crawl that ended on a problem, or was asked to come back later, must not look like a success. */
export function displayPhase({ phase, problem, resumesAt = 0 }: Status): DisplayPhase {
  if (resumesAt > Date.now() || problem?.code === 'signed-out') return 'waiting';
  return phase === 'finished' && problem ? 'failed' : phase;
}

/** The id of the crawl that a screen or the inspector is about. */
export const CrawlContext = createContext('');

export function useCrawlId(): string {
  return useContext(CrawlContext);
}

/** Selects from the crawl's status, so that a component renders again only when that part changes. */
export function useStatus<Part>(select: (status: Status) => Part): Part | undefined {
  const crawl = useCrawlId();
  return useLibrary(({ statuses }) => {
    const status = statuses[crawl];
    return status ? select(status) : undefined;
  });
}
