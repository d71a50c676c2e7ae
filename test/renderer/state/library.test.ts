import { expect, onTestFinished, test, vi } from 'vitest';
import { blankStatus } from '../../../main/service/status/status.ts';
import { CrawldeckError, toProblem, type Reply } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';

const problem = toProblem(new CrawldeckError('no-root-fetched', { url: 'http://a.test/', reason: 'not-found' }));
const running: Status = { ...blankStatus(), phase: 'running' };
const failed: Status = { ...blankStatus(), phase: 'finished', problem };

/** The window's state, over a bridge whose replies the test sends in the order that it likes. */
async function openLibrary() {
  const waiting: ((reply: Reply) => void)[] = [];
  vi.stubGlobal('window', { crawldeck: { call: () => new Promise((resolve) => waiting.push(resolve)) } });
  vi.stubGlobal('location', { search: '' });
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.resetModules();
  const { loadLibrary, setStatus, useLibrary } = await import('../../../renderer/state/library.ts');
  function askForList() {
    const loaded = loadLibrary();
    const send = waiting.pop()!;
    return (statuses: Record<string, Status>) => {
      send({ ok: true, value: Object.entries(statuses).map(([id, status]) => ({ id, status })) });
      return loaded;
    };
  }
  return { askForList, setStatus, statuses: () => useLibrary.getState().statuses };
}

test('a list that was read while a short crawl ran does not undo its last event', async () => {
  const { askForList, setStatus, statuses } = await openLibrary();
  const reply = askForList();

  setStatus('short', failed);
  await reply({ short: running, other: running });

  expect(statuses()).toEqual({ short: failed, other: running });
});

test('an older list does not replace a newer one', async () => {
  const { askForList, statuses } = await openLibrary();
  const [older, newer] = [askForList(), askForList()];

  await newer({ short: failed });
  await older({ short: running, deleted: running });

  expect(statuses()).toEqual({ short: failed });
});

test('a list that was asked for after an event replaces it', async () => {
  const { askForList, setStatus, statuses } = await openLibrary();
  setStatus('short', running);
  setStatus('deleted', running);

  await askForList()({ short: failed });

  expect(statuses()).toEqual({ short: failed });
});

test('a failure that the store could not record stays shown', async () => {
  const { askForList, setStatus, statuses } = await openLibrary();
  setStatus('broken', { ...failed, phase: 'stopped' });

  await askForList()({ broken: { ...blankStatus(), phase: 'interrupted' } });

  expect(statuses().broken?.problem).toEqual(problem);
});
