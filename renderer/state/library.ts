import { createContext, useContext } from 'react';
import { create } from 'zustand';
import type { CrawlSummary } from '../../shared/commands.ts';
import type { Status } from '../../shared/progress.ts';
import { api } from '../api/client.ts';

export interface Library {
  crawls: CrawlSummary[];
  /** By crawl id. Events update these, so they are newer than the `status` in `crawls`. */
  statuses: Record<string, Status | null>;
  /** False while a browser has lost the gateway's event stream. */
  connected: boolean;
}

export const useLibrary = create<Library>(() => ({ crawls: [], statuses: {}, connected: true }));

export async function loadLibrary(): Promise<void> {
  const crawls = await api.listCrawls({});
  useLibrary.setState({ crawls, statuses: Object.fromEntries(crawls.map(({ id, status }) => [id, status])) });
}

export function setStatus(crawl: string, status: Status): void {
  useLibrary.setState(({ statuses }) => ({ statuses: { ...statuses, [crawl]: status } }));
}

export type DisplayPhase = Status['phase'] | 'failed';

/** The phase as it is shown: a crawl that ended on a problem must not look like a success. */
export function displayPhase({ phase, problem }: Status): DisplayPhase {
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
