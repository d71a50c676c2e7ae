import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { CommandName, Input, Output, Service } from '../../shared/commands.ts';
import { isUsageProblem, toProblem } from '../../shared/problem.ts';
import { QUICK_SCAN_MS } from '../../shared/progress.ts';
import { api } from '../api/client.ts';
import { useIsRunning } from './library.ts';
import { pollInterval, recordDuration } from './polling.ts';
import { keepVisibleData } from './query-client.ts';

interface Polling<Data> {
  /** Refetch this often while the input's crawl (with none, any crawl) is running and the window is visible. */
  pollMs?: number;
  /** Polling stops at a result for which this is false. */
  pollWhile?: (data: Data) => boolean;
}

function runTimed<Name extends CommandName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const command: Service[Name] = api[name];
  const started = performance.now();
  return command(input).finally(() => recordDuration(name, performance.now() - started));
}

/** A read-only command of the service as a TanStack query. A null input disables it. */
export function useCommand<Name extends CommandName>(
  name: Name,
  input: Input<Name> | null,
  { pollMs, pollWhile = () => true }: Polling<Output<Name>> = {},
): UseQueryResult<Output<Name>> {
  const running = useIsRunning((input as { crawl?: string } | null)?.crawl);
  return useQuery<Output<Name>>({
    queryKey: [name, input],
    queryFn: input ? () => runTimed(name, input) : skipToken,
    placeholderData: input ? keepVisibleData : undefined,
    refetchInterval: ({ state: { data, error } }) => {
      if (!running || !pollMs) return false;
      // A database that is unreachable may come back, but a mistyped rule stays wrong.
      const mayChange = error ? !isUsageProblem(toProblem(error)) : data === undefined || pollWhile(data);
      return mayChange && pollInterval(name, pollMs);
    },
  });
}

/**
 * For a command that may scan a whole large crawl. It first gives what the service finds within a time limit.
 * If that has `complete: false`, the command runs again with no limit, and the full result replaces it.
 */
export function useScanCommand<Name extends 'previewBlock' | 'listUrls' | 'listLog'>(
  name: Name,
  input: Input<Name> | null,
  { pollMs }: { pollMs?: number } = {},
): UseQueryResult<Output<Name>> {
  const quick = useCommand(name, input && { ...input, withinMs: QUICK_SCAN_MS }, {
    pollMs,
    pollWhile: ({ complete }) => complete !== false,
  });
  const incomplete = !quick.isPlaceholderData && quick.data?.complete === false;
  const full = useCommand(name, incomplete ? input : null, { pollMs });
  return full.isPending || full.isPlaceholderData ? quick : full;
}
