import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { readBody } from '../../../main/service/reading/read-body.ts';
import { createReader, type ReaderOptions } from '../../../main/service/reading/reader-pool.ts';
import { decompress } from '../../../main/util/compression.ts';
import { pdfOf, taskOf } from '../../page/tasks.ts';
import { page, prose } from '../../support/site.ts';

const filename = fileURLToPath(new URL('faulty-thread.js', import.meta.url));

function openReader(options: Partial<ReaderOptions> = {}) {
  const reader = createReader(options);
  onTestFinished(() => reader.close());
  return reader;
}

test('threads give the same results as a direct call', async () => {
  const reader = openReader();
  const tasks = Array.from({ length: 50 }, (_, n) => taskOf(page(`Page ${n}`, prose(`${n}`), `/${n}`)));
  tasks.splice(20, 0, taskOf(pdfOf([[700, 'A report']]), 'application/pdf'));

  const results = await Promise.all(tasks.map((task) => reader.read(task)));

  expect(results).toEqual(structuredClone(await Promise.all(tasks.map(readBody))));
  expect(results.filter((result) => result.kind !== 'page')).toEqual([]);
});

test.each([
  ['hang', { maxReadMs: 3000 }, 'took more than 3 seconds'],
  ['leak', { maxHeapMib: 32 }, 'more than 32 MiB'],
  ['crash', {}, 'stray rejection'],
])(
  'a body that makes its thread %s is abandoned but kept, and its neighbours are read',
  async (fault, limit, cause) => {
    const reader = openReader({ filename, threads: 1, ...limit });

    const [before, faulty, after] = await Promise.all(['a', fault, 'b'].map((body) => reader.read(taskOf(body))));

    expect(faulty).toMatchObject({ kind: 'unreadable', detail: expect.stringContaining(cause) });
    expect(decompress(faulty!.packed).toString()).toBe(fault);
    expect([before!.kind, after!.kind]).toEqual(['not-text', 'not-text']);
  },
);

test('a PDF that inflates outside the heap is abandoned too', async () => {
  const reader = openReader({ filename, maxGrowthMib: 128 });

  const result = await reader.read(taskOf('inflate', 'application/pdf'));

  expect(result).toMatchObject({ kind: 'unreadable', detail: expect.stringContaining('more than 128 MiB') });
  expect((await reader.read(taskOf('a', 'application/pdf'))).kind).toBe('not-text');
});

test('a PDF is not blamed for the memory that another takes beside it', async () => {
  const reader = openReader({ filename, maxGrowthMib: 128, maxReadMs: 8000 });

  const results = await Promise.all(['stall', 'inflate'].map((fault) => reader.read(taskOf(fault, 'application/pdf'))));

  expect(results.map(({ kind }) => kind)).toEqual(['not-text', 'unreadable']);
});

test('pages go on being read while a PDF hangs, and closing ends the wait', async () => {
  const reader = openReader({ filename });
  const hanging = expect(reader.read(taskOf('hang', 'application/pdf'))).rejects.toThrow('closed');

  expect((await reader.read(taskOf('a'))).kind).toBe('not-text');

  await reader.close();
  await hanging;
  await expect(reader.read(taskOf('a'))).rejects.toThrow('closed');
});

test('a missing thread entry is an error, not an unreadable page', async () => {
  await expect(openReader({ filename: `${filename}.missing.js` }).read(taskOf('a'))).rejects.toThrow('missing.js');
});
