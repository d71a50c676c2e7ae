import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { downloadNpmElectron, npmElectronPath } from '../../main/launch/npm-electron.ts';
import { whyUnsupported } from '../../main/launch/supported-systems.ts';
import { packageFile } from '../../main/util/package-files.ts';
import { scratchFolder } from '../support/folders.ts';
import { serveProxy } from '../support/servers.ts';
import { serveSite } from '../support/site.ts';

const PACKAGE = packageFile('node_modules', 'electron');
const PROGRAM = '#!/bin/sh\n';

afterEach(() => void vi.unstubAllEnvs());

const shorts = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** A ZIP of one executable file, not compressed. */
function zipOf(name: string, text: string) {
  const [path, body] = [Buffer.from(name), Buffer.from(text)];
  const shared = [shorts(20, 0, 0, 0, 33), longs(crc32(body), body.length, body.length), shorts(path.length, 0)];
  const entry = Buffer.concat([longs(0x04034b50), ...shared, path, body]);
  const mode = longs(0o100755 * 2 ** 16, 0);
  const directory = Buffer.concat([longs(0x02014b50), shorts(0x314), ...shared, shorts(0, 0, 0), mode, path]);
  const end = [longs(0x06054b50), shorts(0, 0, 1, 1), longs(directory.length, entry.length), shorts(0)];
  return Buffer.concat([entry, directory, ...end]);
}

async function useMirror() {
  const { version } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
  const zip = zipOf('electron', PROGRAM);
  const checksums = `${hash('sha256', zip)} *electron-v${version}-linux-${process.arch}.zip\n`;
  const mirror = await serveSite(({ pathname }) => ({ body: pathname.endsWith('.zip') ? zip : checksums }));
  const cache = scratchFolder();
  vi.stubEnv('XDG_CACHE_HOME', cache);
  for (const name of ['ELECTRON_MIRROR', 'npm_config_electron_mirror']) vi.stubEnv(name, mirror.url());
  vi.stubEnv('no_proxy', '*');
  return { folder: join(cache, 'crawldeck', `electron-${version}`), port: mirror.port };
}

describe.runIf(process.platform === 'linux' && !existsSync(join(PACKAGE, 'path.txt')))(
  "Electron's own download",
  () => {
    test("goes into the user's cache, and writes nothing to the package's folder", async () => {
      const { folder } = await useMirror();
      vi.stubEnv('electron_use_remote_checksums', '1');
      const before = readdirSync(PACKAGE);

      const program = await downloadNpmElectron();

      expect([program, npmElectronPath()]).toEqual([join(folder, 'electron'), program]);
      expect([readFileSync(program, 'utf8'), statSync(program).mode & 0o100]).toEqual([PROGRAM, 0o100]);
      expect(readdirSync(dirname(folder))).toEqual([basename(folder)]);
      expect(readdirSync(PACKAGE)).toEqual(before);
    });

    test("goes through the environment's proxy", async () => {
      const proxy = await serveProxy((await useMirror()).port);
      vi.stubEnv('electron_use_remote_checksums', '1');
      vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.port}`);
      vi.stubEnv('no_proxy', 'elsewhere.test');

      expect(readFileSync(await downloadNpmElectron(), 'utf8')).toBe(PROGRAM);
      expect(proxy.log).not.toEqual([]);
    });

    test("is refused unless it has the package's checksum", async () => {
      const { folder } = await useMirror();

      await expect(downloadNpmElectron()).rejects.toThrow(/checksum/i);
      expect(readdirSync(dirname(folder))).toEqual([]);
    });
  },
);

test.each([
  ['darwin', 'x64', '21.6.0', 'macOS 13'],
  ['win32', 'ia32', '10.0.19045', '64-bit'],
  ['linux', 'arm', '6.1.0', '64-bit'],
  ['freebsd', 'x64', '14.0', 'this is freebsd'],
  ['darwin', 'arm64', '22.1.0', null],
  ['linux', 'x64', '6.1.0', null],
] as const)('%s on %s, release %s, lacks: %s', (platform, arch, release, need) => {
  expect(whyUnsupported({ platform, arch, release })).toEqual(need && expect.stringContaining(need));
});
