import { onlineManager, QueryObserver, skipToken, type QueryObserverOptions } from '@tanstack/react-query';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { pollInterval, recordDuration } from '../../../renderer/state/polling.ts';
import { keepVisibleData, queryClient, refreshQueries } from '../../../renderer/state/query-client.ts';

type Options = QueryObserverOptions<string>;

afterEach(() => {
  queryClient.clear();
  onlineManager.setOnline(true);
});

/** Does what a component with `useQuery` does. */
function mount(options: Options) {
  const observer = new QueryObserver(queryClient, options);
  const unmount = observer.subscribe(() => {});
  onTestFinished(unmount);
  return {
    unmount,
    data: () => observer.getCurrentResult().data,
    error: () => observer.getCurrentResult().error,
    rerender(next: Options) {
      observer.getOptimisticResult(queryClient.defaultQueryOptions(next));
      observer.setOptions(next);
    },
  };
}

const never = () => new Promise<string>(() => {});
const search = (word: string, queryFn = async () => `results for ${word}`): Options => ({
  queryKey: ['search', word],
  queryFn,
  placeholderData: keepVisibleData,
});

test('a query runs while the machine is offline', async () => {
  onlineManager.setOnline(false);

  await expect.poll(mount(search('a')).data).toBe('results for a');
});

test('an error shows with no retry', async () => {
  const failing = vi.fn(() => Promise.reject(new Error('bad rule')));

  await expect.poll(mount(search('a', failing)).error).toEqual(new Error('bad rule'));
  expect(failing).toHaveBeenCalledTimes(1);
});

test('a result that nothing shows is dropped', async () => {
  const view = mount(search('a'));
  await expect.poll(view.data).toBe('results for a');

  view.unmount();

  await expect.poll(() => queryClient.getQueryCache().getAll()).toEqual([]);
});

test('a refresh replaces a first load that is in flight, and two at once make one request', async () => {
  const load = vi.fn(async () => 'after the change').mockImplementationOnce(never);
  const view = mount(search('a', load));

  refreshQueries();
  refreshQueries();

  await expect.poll(view.data).toBe('after the change');
  expect(load).toHaveBeenCalledTimes(2);
});

test('a result stays while the next loads, but does not come back once it was cleared', async () => {
  const view = mount(search('a'));
  await expect.poll(view.data).toBe('results for a');

  for (const word of ['ab', 'abc']) {
    view.rerender(search(word, never));
    expect(view.data()).toBe('results for a');
  }

  view.rerender({ queryKey: ['search', null], queryFn: skipToken });
  view.rerender(search('b', never));
  expect(view.data()).toBeUndefined();
});

test('a command is polled less often once it has been slow twice in a row', () => {
  const intervals = [400, 300, 5000, 5000, 10].map((durationMs) => {
    recordDuration('report', durationMs);
    return pollInterval('report', 2000);
  });

  expect(intervals).toEqual([2000, 6000, 6000, 15_000, 2000]);
});
