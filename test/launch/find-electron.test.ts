import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { CONDA_BUILD, condaElectronPath, installCondaElectron } from '../../main/launch/conda-electron.ts';
import { findElectron, type ElectronSource } from '../../main/launch/find-electron.ts';
import { scratchFolder } from '../support/folders.ts';

beforeEach(() => void vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', undefined));
afterEach(() => void vi.unstubAllEnvs());

function source(name: string, { installed = false, failure = '' } = {}) {
  const program = join(scratchFolder(), 'electron');
  if (installed) writeFileSync(program, '');
  const install = vi.fn(async () => (failure ? Promise.reject(new Error(failure)) : program));
  return { name, program, path: () => program, install } satisfies ElectronSource & { program: string };
}

const quietly = () => {};

test('an Electron that is here already is used, before anything is fetched', async () => {
  const [first, second] = [source('first'), source('second', { installed: true })];

  expect(await findElectron(quietly, [first, second])).toBe(second.program);
  expect(first.install).not.toHaveBeenCalled();
});

test('a source that fails gives way to the next', async () => {
  const second = source('second');

  expect(await findElectron(quietly, [source('first', { failure: 'offline' }), second])).toBe(second.program);
});

test('when every source fails, one sentence gives each reason', async () => {
  const sources = [source('one', { failure: 'offline' }), source('two', { failure: 'no tool' })];

  await expect(findElectron(quietly, sources)).rejects.toThrow(
    'Electron could not be had from one (offline) or from two (no tool).',
  );
});

test('an override that holds no Electron is named, and not passed over', async () => {
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', scratchFolder());

  await expect(findElectron(quietly, [source('other', { installed: true })])).rejects.toThrow(/holds no Electron/);
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('from conda-forge', () => {
  beforeEach(() => void vi.stubEnv('XDG_CACHE_HOME', scratchFolder()));

  test('a missing micromamba is named', async () => {
    vi.stubEnv('PATH', scratchFolder());

    await expect(installCondaElectron()).rejects.toThrow('micromamba is not installed');
  });

  test('a package with other bytes than expected is refused, and nothing is left behind', async () => {
    const tools = scratchFolder();
    const listing = { result: { pkgs: [{ url: 'file:///a.conda', fn: 'a.conda', sha256: CONDA_BUILD.sha256 }] } };
    const script = `mkdir -p "$CONDA_PKGS_DIRS"; echo altered > "$CONDA_PKGS_DIRS/a.conda"; echo '${JSON.stringify(listing)}'`;
    writeFileSync(join(tools, 'micromamba'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    vi.stubEnv('PATH', tools + delimiter + process.env.PATH);

    await expect(installCondaElectron()).rejects.toThrow('does not have the expected SHA-256');
    expect(readdirSync(dirname(dirname(condaElectronPath())))).toEqual([]);
  });
});
