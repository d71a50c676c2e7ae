import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../main/util/package-files.ts';
import { startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, redirectTo, serveSite } from '../support/site.ts';

const CLEAR_LINE = '\r\x1b[K';
const ESCAPES = encodeURIComponent('\x1b]0;owned\x07\x1b[2J');
const patiently = { timeout: 60_000 };

/** Its last page answers only on `release`. A redirect loop puts its hostile address among the progress lines. */
async function serveUnfinishedSite() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const site = await serveSite({
    '/': linksTo(`/a${ESCAPES}`, '/last'),
    [`/a${ESCAPES}`]: redirectTo(`/b${ESCAPES}`),
    [`/b${ESCAPES}`]: redirectTo(`/a${ESCAPES}`),
    '/last': (...request) => released.then(() => linksTo()(...request)),
  });
  return { args: ['crawl', site.url(), '--data', scratchFolder()], release };
}

describe('progress', () => {
  // util-linux's `script` gives a command a terminal.
  test.runIf(process.platform === 'linux')('on a terminal is one line, rewritten, that fits', async () => {
    const { args, release } = await serveUnfinishedSite();
    const command = [process.execPath, packageFile('dist', 'cli.js'), ...args].map((word) => `'${word}'`).join(' ');
    const terminal = spawn('script', ['-qec', `stty cols 50; ${command}`, '/dev/null'], {
      env: { ...process.env, TERM: 'xterm' },
    });
    onTestFinished(() => void terminal.kill());
    const closed = once(terminal, 'close');
    let screen = '';
    terminal.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
    const progressLines = () => screen.split(CLEAR_LINE).filter((line) => /^\d\d:\d\d .*1 indexed/.test(line));

    await expect.poll(() => progressLines().length, patiently).toBeGreaterThan(5);
    await expect.poll(() => screen, patiently).toContain('Redirect loop at');
    release();

    expect(await closed).toEqual([0, null]);
    for (const line of progressLines()) expect(line).toMatch(/^.{1,49}$/);
    expect(screen.split(CLEAR_LINE).at(-1)).toMatch(/^Finished .*2 indexed/);
    expect(screen.replaceAll(CLEAR_LINE, '').replaceAll('\r\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test('in a pipe is plain lines', async () => {
    const { args, release } = await serveUnfinishedSite();
    const { output, done } = startCli(args);

    await expect.poll(() => output.stderr, patiently).toMatch(/^\d\d:\d\d .*1 indexed.*pages\/s.*\n/m);
    release();

    expect((await done).stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});
