import { createContext, useContext } from 'react';
import { create } from 'zustand';
import type { CrawlSummary } from '../../shared/commands.ts';
import type { Status } from '../../shared/progress.ts';
import { api } from '../api/client.ts';

export interface Library {
  crawls: CrawlSummary[];
  /** Fresher than the summaries' own. */
  statuses: Record<string, Status | null>;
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

export type Standing = Status['phase'] | 'failed';

/** The phase as it is shown: a crawl that ended on a problem must not look like a success. */
export function standingOf({ phase, problem }: Status): Standing {
  return phase === 'finished' && problem ? 'failed' : phase;
}

/** The crawl that a screen or the inspector is about. */
export const CrawlContext = createContext('');

export function useCrawlId(): string {
  return useContext(CrawlContext);
}

/** Selects from the crawl's status, so that a component redraws only for what it shows. */
export function useStatus<Part>(select: (status: Status) => Part): Part | undefined {
  const crawl = useCrawlId();
  return useLibrary(({ statuses }) => {
    const status = statuses[crawl];
    return status ? select(status) : undefined;
  });
}
