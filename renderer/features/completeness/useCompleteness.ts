import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Completeness } from '../../../shared/completeness.ts';
import { api } from '../../api/client.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';

export const LISTED_FILES = 1000;
const STEP_MS = 1000;

/** Asks until the check is done, and again whenever a run has ended. */
export function useCompleteness(enabled = true): UseQueryResult<Completeness> {
  const crawl = useCrawlId();
  const version = useStatus(({ phase, requests }) => (phase === 'running' ? phase : requests));
  const input = { crawl, limit: LISTED_FILES, withinMs: STEP_MS };
  return useQuery({
    queryKey: ['checkCompleteness', input, version],
    queryFn: enabled ? () => api.checkCompleteness(input) : skipToken,
    refetchInterval: ({ state: { data, error } }) => !error && data?.done === false && 1,
  });
}

/** A finished crawl that saves assets is checked unasked. Null for any other; undefined until the check is done. */
export function useArchiveCheck(): Completeness | null | undefined {
  const saves = useCommand('getSetup', { crawl: useCrawlId() }).data?.settings.assets;
  const isDue = useStatus(({ phase }) => phase === 'finished') === true && saves === 'save';
  const { data } = useCompleteness(isDue);
  if (saves !== undefined && !isDue) return null;
  return data?.done ? data : undefined;
}
