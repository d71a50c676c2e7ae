import { QueryClient } from '@tanstack/react-query';

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The service is on this machine, so it answers while the network is down.
      networkMode: 'always',
      // An error such as a mistyped rule should show at once.
      retry: false,
      // A result is dropped when nothing shows it: one cached copy of a page can be megabytes.
      gcTime: 0,
      // The service's events say when data has changed.
      refetchOnWindowFocus: false,
    },
  },
});

/** Refetches every query on screen, after an action or an event that may have changed its result. */
export function refreshQueries(): void {
  // Without the cancel, a first load that began before the change would be kept as up to date.
  // `cancelRefetch: false` lets two calls in one tick share a request.
  void queryClient.cancelQueries().then(() => queryClient.invalidateQueries(undefined, { cancelRefetch: false }));
}

/**
 * For `placeholderData`: like TanStack's `keepPreviousData`, but only for a result that is still on screen.
 * After the search field was emptied, the next search must not bring back the old results while it loads.
 */
export function keepVisibleData<Data>(data: Data | undefined, query?: { isActive(): boolean }): Data | undefined {
  return query?.isActive() ? data : undefined;
}
