import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeExport } from '../../main/desktop/write-export.ts';
import { serviceOver } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { scratchFolder } from '../support/folders.ts';

const request = { crawl: 'a', what: 'urls', format: 'csv' } as const;

function exporting(...pieces: (string | Error)[]) {
  return serviceOver(async (_name, input) => {
    const { cursor = 0 } = input as { cursor?: number };
    if (pieces[cursor] instanceof Error) throw pieces[cursor];
    return { text: pieces[cursor], next: cursor + 1 < pieces.length ? cursor + 1 : null };
  });
}

test('the pieces are written in order, empty ones too', async () => {
  const file = join(scratchFolder(), 'urls.csv');

  await writeExport(exporting('하나\n', '', 'two\n'), request, file);

  expect(readFileSync(file, 'utf8')).toBe('하나\ntwo\n');
});

test('an export that fails half way leaves the older file as it was', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'urls.csv'), 'older');

  const writing = writeExport(exporting('one', new CrawldeckError('not-running')), request, join(folder, 'urls.csv'));

  await expect(writing).rejects.toMatchObject({ code: 'not-running' });
  expect(readdirSync(folder)).toEqual(['urls.csv']);
  expect(readFileSync(join(folder, 'urls.csv'), 'utf8')).toBe('older');
});

test('a place that cannot be written to is named', async () => {
  const file = join(scratchFolder(), 'absent', 'urls.csv');

  await expect(writeExport(exporting('one'), request, file)).rejects.toThrow(`${file} cannot be written to`);
});
