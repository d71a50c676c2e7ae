import { execFileSync } from 'node:child_process';
import fs, { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { replaceFile } from '../../main/util/replace-file.ts';
import { saveFile } from '../../main/util/save-file.ts';
import { toProblem } from '../../shared/problem.ts';
import { scratchFolder } from '../support/folders.ts';

async function* piecesOf(...steps: (string | (() => void))[]) {
  for (const step of steps)
    if (typeof step === 'string') yield step;
    else step();
}

function olderFile() {
  const folder = scratchFolder();
  const file = join(folder, 'urls.csv');
  writeFileSync(file, 'older');
  return { folder, file, text: () => readFileSync(file, 'utf8') };
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

test('the older file stands until the new one is whole', async () => {
  const { folder, file, text } = olderFile();

  await saveFile(
    file,
    piecesOf('one', () => expect(text()).toBe('older'), 'two'),
  );

  expect([text(), readdirSync(folder)]).toEqual(['onetwo', ['urls.csv']]);
});

test('cancelling removes the part at once, and keeps the older file', async () => {
  const { folder, file, text } = olderFile();
  const control = new AbortController();
  const cancel = () => {
    control.abort();
    expect(readdirSync(folder)).toEqual(['urls.csv']);
  };

  await expect(saveFile(file, piecesOf('one', cancel), control.signal)).rejects.toMatchObject({ name: 'AbortError' });

  expect(text()).toBe('older');
});

test('the part that a killed process left goes with the next export, and a live one’s stays', async () => {
  const { folder, file } = olderFile();
  const [dead, live] = [2 ** 30, process.pid].map((pid) => `urls.csv.${pid}-0123abcd.partial`);
  for (const name of [dead!, live!]) writeFileSync(join(folder, name), 'part');

  await saveFile(file, piecesOf('new'));

  expect(readdirSync(folder).sort()).toEqual(['urls.csv', live]);
});

describe.skipIf(process.platform === 'win32')('what is there keeps its kind', () => {
  const writers = {
    saveFile: (path: string) => saveFile(path, piecesOf('new')),
    replaceFile: async (path: string) => replaceFile(path, 'new'),
  };

  test.each(Object.entries(writers))('%s follows links, also to no file, and keeps permissions', async (_, write) => {
    const { folder, file, text } = olderFile();
    chmodSync(file, 0o660);
    symlinkSync('urls.csv', join(folder, 'link'));
    symlinkSync('absent', join(folder, 'dangling'));

    for (const link of ['link', 'dangling']) {
      await write(join(folder, link));
      expect(lstatSync(join(folder, link)).isSymbolicLink()).toBe(true);
    }

    expect([text(), readFileSync(join(folder, 'absent'), 'utf8')]).toEqual(['new', 'new']);
    expect(statSync(file).mode & 0o777).toBe(0o660);
  });

  test('a named pipe is written to', async () => {
    const pipe = join(scratchFolder(), 'pipe');
    execFileSync('mkfifo', [pipe]);

    const [read] = await Promise.all([readFile(pipe, 'utf8'), saveFile(pipe, piecesOf('one', 'two'))]);

    expect([read, statSync(pipe).isFIFO()]).toEqual(['onetwo', true]);
  });
});

test('a small file is synced before its rename, which is tried again if Windows refuses it', () => {
  const { file, text } = olderFile();
  const steps: string[] = [];
  const { renameSync } = fs;
  vi.spyOn(fs, 'fsyncSync').mockImplementation(() => void steps.push('sync'));
  vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (steps.push('rename') === 2) throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
    renameSync(from, to);
  });
  syncBuiltinESMExports();

  replaceFile(file, 'new');

  expect([text(), steps.slice(0, 3)]).toEqual(['new', ['sync', 'rename', 'rename']]);
});

test('an error of the system that nothing has explained is still a sentence', async () => {
  const absent = join(scratchFolder(), 'absent');

  expect(toProblem(await readFile(absent).catch((error: unknown) => error)).message).toBe(
    `${absent} cannot be used: no such file or directory.`,
  );
  expect(toProblem(new Error('ENOSPC: no space left on device, write')).code).toBe('out-of-space');
});
