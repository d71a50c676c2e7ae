import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { saveFolder } from '../../main/util/save-folder.ts';
import type { ExportChunk } from '../../shared/exports.ts';
import { scratchFolder } from '../support/folders.ts';

async function* chunks(files: Record<string, string>, after = () => {}): AsyncGenerator<ExportChunk> {
  for (const [path, text] of Object.entries(files))
    for (const letter of text) yield { text: '', files: [{ path, base64: btoa(letter) }], next: 1 };
  after();
}

function contentsOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).filter((path) => !path.endsWith('-site'));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

async function withOlderExport() {
  const parent = scratchFolder();
  const out = join(parent, 'out');
  await saveFolder(out, 'site', chunks({ 'index.html': 'old', 'a/b': 'old' }));
  return { parent, out, older: { 'out/index.html': 'old', 'out/a/b': 'old' } };
}

test('a new export replaces the older one, and leaves what stands beside it', async () => {
  const { parent, out } = await withOlderExport();
  writeFileSync(join(out, 'notes'), 'mine');
  writeFileSync(join(out, 'a', '.DS_Store'), '');
  await saveFolder(out, 'site', chunks({ 'index.html': 'new', 'c/d': 'new' }));
  expect(contentsOf(parent)).toEqual({ 'out/index.html': 'new', 'out/c/d': 'new', 'out/notes': 'mine' });
});

test('a cancelled or failed export leaves the older one, and nothing else', async () => {
  const { parent, out, older } = await withOlderExport();
  const control = new AbortController();
  const cancelled = chunks({ 'index.html': 'new' }, () => control.abort());
  await expect(saveFolder(out, 'site', cancelled, control.signal)).rejects.toThrow(/abort/);
  for (const path of ['../x', '/x', 'a/../../x', 'C:x', 'a\\x'])
    await expect(saveFolder(out, 'site', chunks({ 'a/b': 'new', [path]: 'x' }))).rejects.toThrow(/outside/);
  expect(contentsOf(parent)).toEqual(older);
  expect(readdirSync(parent)).toEqual(['out']);
});

test('a file that no export wrote is never replaced or deleted', async () => {
  const { parent, out, older } = await withOlderExport();
  const addsMine = chunks({ 'a/b': 'new' }, () => writeFileSync(join(out, 'a', 'mine'), 'mine'));
  await expect(saveFolder(out, 'site', addsMine)).rejects.toThrow(/a\/mine/);
  await expect(saveFolder(out, 'other', chunks({ 'index.html': 'new' }))).rejects.toThrow(/index\.html/);
  expect(contentsOf(parent)).toEqual({ ...older, 'out/a/mine': 'mine' });
});

test('a link in the folder is not written through, and a link to the folder stays one', async () => {
  const parent = scratchFolder();
  for (const name of ['out', 'elsewhere']) mkdirSync(join(parent, name));
  symlinkSync(join(parent, 'elsewhere'), join(parent, 'out', 'a'));
  symlinkSync(join(parent, 'out'), join(parent, 'link'));
  await expect(saveFolder(join(parent, 'link'), 'site', chunks({ 'a/b': 'x' }))).rejects.toThrow(/holds a,/);
  await saveFolder(join(parent, 'link'), 'site', chunks({ c: 'x' }));
  expect(readdirSync(join(parent, 'elsewhere'))).toEqual([]);
  expect(readFileSync(join(parent, 'out', 'c'), 'utf8')).toBe('x');
});
