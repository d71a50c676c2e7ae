import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { sandboxSwitches, WINDOW_SHOWN } from '../../main/launch/electron-process.ts';
import { openDesktopApp } from '../../main/launch/open-app.ts';
import { scratchFolder } from '../support/folders.ts';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A shell script in Electron's place. */
function electronThat(script: string, mode = 0o755) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode });
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', folder);
  vi.stubEnv('DISPLAY', 'unused');
  return folder;
}

describe.runIf(process.platform === 'linux')('opening the app', () => {
  test('with no display it says so', async () => {
    vi.stubEnv('DISPLAY', undefined);
    vi.stubEnv('WAYLAND_DISPLAY', undefined);

    expect(await openDesktopApp()).toEqual({ opened: false, why: expect.stringContaining('no display') });
  });

  test.for([
    ['electron: error while loading shared libraries: libnss3.so: cannot open', /needs libnss3\.so/],
    ['FATAL The SUID sandbox helper binary was found, but is not configured correctly.', /chmod 4755 .*chrome-sandbox/],
    ['ERROR Missing X server', /display could not be opened/],
    ['something new', /\(status 1\) before it showed a window: something new/],
  ] as const)('a start that fails with "%s" is explained', async ([words, why]) => {
    electronThat(`echo '${words}' >&2; exit 1`);

    expect(await openDesktopApp()).toEqual({ opened: false, why: expect.stringMatching(why) });
  });

  test('a program that may not be run is explained', async () => {
    electronThat('', 0o644);

    expect(await openDesktopApp()).toEqual({ opened: false, why: expect.stringContaining('could not be started') });
  });

  test('a crash after the window was shown is a failure, and no reason to serve instead', async () => {
    electronThat(`echo '"${WINDOW_SHOWN}"' >&$NODE_CHANNEL_FD; exit 5`);
    const said = vi.spyOn(console, 'error').mockImplementation(() => {});

    expect(await openDesktopApp()).toEqual({ opened: true, exitCode: 1 });
    expect(said).toHaveBeenCalledWith(expect.stringContaining('status 5'));
  });

  test("an editor's ELECTRON_RUN_AS_NODE does not reach the app", async () => {
    electronThat('test -z "$ELECTRON_RUN_AS_NODE"');
    vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');

    expect(await openDesktopApp()).toEqual({ opened: true, exitCode: 0 });
  });

  test('only root goes without the sandbox', () => {
    const getuid = vi.spyOn(process as { getuid(): number }, 'getuid');

    getuid.mockReturnValue(1000);
    expect(sandboxSwitches()).toEqual([]);
    getuid.mockReturnValue(0);
    expect(sandboxSwitches()).toEqual(['--no-sandbox']);
  });
});
