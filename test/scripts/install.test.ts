import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { packageFile } from '../../main/util/package-files.ts';
import { outdatedPackages } from '../../scripts/install-npm-packages.js';
import { scratchFolder } from '../support/folders.ts';
import { lacks, skipNotices } from '../support/needs.ts';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("a package is outdated if it is missing or of another version, but not if it is another system's", () => {
  const folder = scratchFolder();
  const packages = {
    'node_modules/same': { version: '1.0.0' },
    'node_modules/older': { version: '2.0.0' },
    'node_modules/missing': { version: '1.0.0' },
    'node_modules/windows-only': { version: '1.0.0', optional: true },
  };
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify({ packages }));
  for (const name of ['same', 'older']) {
    mkdirSync(join(folder, 'node_modules', name), { recursive: true });
    writeFileSync(join(folder, 'node_modules', name, 'package.json'), '{ "version": "1.0.0" }');
  }

  expect(outdatedPackages(folder)).toEqual(['node_modules/older', 'node_modules/missing']);
});

test('the lock file names no registry, and every install script in it is allowed or denied', () => {
  const read = (file: string) => JSON.parse(readFileSync(packageFile(file), 'utf8'));
  const locked = Object.entries<{ resolved?: string; hasInstallScript?: boolean }>(read('package-lock.json').packages);
  const withScripts = locked.filter(([path, entry]) => path && entry.hasInstallScript);

  expect(locked.filter(([, entry]) => entry.resolved)).toEqual([]);
  expect(Object.keys(read('package.json').allowScripts)).toEqual(
    expect.arrayContaining(withScripts.map(([path]) => path.split('node_modules/').at(-1))),
  );
});

test('a missing program skips its tests by name, and fails them in CI', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.stubEnv('PATH', scratchFolder());

  vi.stubEnv('CI', undefined);
  expect(lacks('wget2')).toBe(true);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('wget2'));
  expect(skipNotices()).toContainEqual(expect.stringMatching(/^Skipped.*apt-get install.* wget2/));

  vi.stubEnv('CI', 'true');
  expect(() => lacks('wget2')).toThrow(/wget2/);
});

test('missing conformance data is named at the end of a run, also in CI', async () => {
  const folder = join(scratchFolder(), 'absent');
  vi.stubEnv('CONFORMANCE_DIR', folder).stubEnv('CI', 'true').resetModules();

  const needs = await import('../support/needs.ts');

  expect(needs.skipNotices()).toContainEqual(expect.stringContaining(`conformance data, which is not in ${folder}`));
});
