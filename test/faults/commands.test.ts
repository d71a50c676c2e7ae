// A command that meets a full disk or a kill happens whole, not at all, or finishes when it is repeated.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../main/util/package-files.ts';
import { cli, startCli } from '../support/cli.ts';
import { crawl, crawlOf, openService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, prose, serveSite } from '../support/site.ts';

/** Room for the JSON files and SQLite's shared memory, but for only a few pages of the database. */
const LITTLE_BYTES = 36_000;
const LINKS = 1500;
const TITLE = 'Zanzibar Confidential';

/** The kernel refuses to let any file grow past `bytes`. */
function withRoomFor(bytes: number, ...args: string[]) {
  const command = [`--fsize=${bytes}`, process.execPath, packageFile('dist', 'cli.js'), ...args];
  return new Promise<{ code: unknown; stderr: string }>((resolve) =>
    execFile('prlimit', command, (error, _, stderr) => resolve({ code: error?.code ?? 0, stderr })),
  );
}

function killedAtRename(nth: number, ...args: string[]) {
  const hook = new URL('../support/kill-at-rename.js', import.meta.url);
  return startCli(args, { NODE_OPTIONS: `--import ${hook.href}`, KILL_AT_RENAME: `${nth}` }).done;
}

async function stoppedCrawl() {
  const links = Array.from({ length: LINKS }, (_, n) => `/item/${n}`);
  const site = await serveSite({ '/': linksTo('/secret', ...links), '/secret': page(TITLE, prose('secret')) });
  const { id, close } = await crawl(site.url(), { maxPages: 2, perHost: 1 }, { folder: scratchFolder() });
  await close();
  async function state() {
    const opened = openService();
    const { counts } = await crawlOf(opened, id).run.status();
    await opened.close();
    return {
      counts,
      config: readFileSync(join(id, 'crawl.json'), 'utf8'),
      access: existsSync(join(id, 'access.json')),
    };
  }
  return { site, id, state, data: ['--data', id] };
}

describe.skipIf(process.platform !== 'linux')('on a full disk', () => {
  test('a command that changes rules and rows changes neither', async () => {
    const { state, data, site } = await stoppedCrawl();
    const before = await state();

    for (const command of [
      ['block', '/item/'],
      ['erase', '/secret'],
      ['set', '--include', '/secret', '--basic-auth', 'kim:hush', site.url('/more')],
    ]) {
      const { code, stderr } = await withRoomFor(LITTLE_BYTES, ...command, ...data);

      expect([code, stderr]).toEqual([1, expect.stringMatching(/is full; make room, then try again.\n$/)]);
      expect(await state()).toEqual(before);
    }
  });

  test('a block for all crawls, which other crawls follow at once, says that it is saved', async () => {
    const { state, data } = await stoppedCrawl();
    const block = ['block', '/item/', '--all', ...data];

    expect((await withRoomFor(LITTLE_BYTES, ...block)).stderr).toContain('The change is saved');

    await cli(...block);
    expect((await state()).counts.blocked).toBe(LINKS);
    await cli('unblock', '/item/', ...data);
  });

  test('an erase that cannot rewrite the file says so, and finishes when repeated', async () => {
    const { id, data } = await stoppedCrawl();
    const erase = ['erase', '/secret', ...data];

    const { stderr } = await withRoomFor(readFileSync(join(id, 'crawl.db')).length * 0.8, ...erase);

    expect(stderr).toContain('until you repeat it');
    expect((await cli(...erase)).code).toBe(0);
    expect(readdirSync(id).filter((name) => readFileSync(join(id, name)).includes(TITLE))).toEqual([]);
  });

  test('a new crawl leaves no folder', async () => {
    const [site, parent] = [await serveSite({}), scratchFolder()];

    const { stderr } = await withRoomFor(LITTLE_BYTES, 'crawl', site.url(), '--data', join(parent, 'new'));

    expect([stderr, readdirSync(parent)]).toEqual([expect.stringContaining('is full'), []]);
  });

  test('an export leaves the older file', async () => {
    const { data } = await stoppedCrawl();
    const folder = scratchFolder();
    writeFileSync(join(folder, 'urls'), 'older');

    const { stderr } = await withRoomFor(LITTLE_BYTES, 'export', 'urls', '--out', join(folder, 'urls'), ...data);

    expect(stderr).toContain('is full');
    expect([readdirSync(folder), readFileSync(join(folder, 'urls'), 'utf8')]).toEqual([['urls'], 'older']);
  });
});

describe.skipIf(process.platform === 'win32')('after a kill', () => {
  test('a crawl that was being made can be made again', async () => {
    const site = await serveSite({ '/': linksTo() });
    const args = ['crawl', site.url(), '--data', join(scratchFolder(), 'new')];

    expect((await killedAtRename(1, ...args)).code).toBe(null);

    expect((await cli(...args)).code).toBe(0);
    expect(readdirSync(args[3]!).filter((name) => name.startsWith('.'))).toEqual([]);
  });

  test('unblock finishes when it is repeated, and only then refuses', async () => {
    const { state, data } = await stoppedCrawl();
    const unblock = ['unblock', '/item/', ...data];
    const before = await state();
    await cli('block', '/item/', ...data);

    expect((await killedAtRename(1, ...unblock)).code).toBe(null);

    expect((await cli(...unblock)).code).toBe(0);
    expect(await state()).toEqual(before);
    expect((await cli(...unblock)).code).toBe(2);
  });
});

describe.skipIf(process.platform === 'win32')('--out', () => {
  test('refuses the files of a crawl and of the library, and takes standard output', async () => {
    const { id, data, state } = await stoppedCrawl();
    const [before, link] = [await state(), join(scratchFolder(), 'link')];
    symlinkSync(join(id, 'crawl.json'), link);
    const own = [join(id, 'crawl.db'), link, join(process.env.CRAWLDECK_HOME!, 'blacklist.json')];

    for (const out of own)
      expect(await cli('export', 'urls', '--out', out, ...data)).toMatchObject({ code: 2, stderr: /its own data/ });
    const { code, stdout } = await cli('export', 'urls', '--out', '/dev/stdout', ...data);

    expect([code, stdout.trim().split('\n').length]).toEqual([0, LINKS + 2]);
    expect(await state()).toEqual(before);
  });
});

test('a new crawl does not replace a file of the folder’s owner', async () => {
  const [site, folder] = [await serveSite({}), join(scratchFolder(), 'project')];
  mkdirSync(folder);
  writeFileSync(join(folder, 'access.json'), '{"mine":true}');

  await expect(crawl(site.url(), {}, { folder })).rejects.toMatchObject({ code: 'file-in-the-way' });

  expect(readdirSync(folder)).toEqual(['access.json']);
});
