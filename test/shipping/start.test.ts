import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../main/util/package-files.ts';
import { findProgram } from '../../scripts/system-packages.js';
import { count, eventually, resultTitles, searchFor } from '../e2e/operator.ts';
import { openDisplay } from '../support/display.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacks, lacksDesktop } from '../support/needs.ts';
import { cleanEnv, copyOfCheckout, preferencesIn, run } from './checkout.ts';

const INSTALLING = { timeout: 900_000 };

/** In a process group of its own, so that it can be interrupted as a terminal would. */
function npmStart(cwd: string, env: NodeJS.ProcessEnv) {
  const npm = spawn('npm', ['start', '--silent'], { cwd, env: { ...cleanEnv, ...env }, detached: true });
  const output = { stdout: '', stderr: '' };
  npm.stdout.on('data', (text) => (output.stdout += text));
  npm.stderr.on('data', (text) => (output.stderr += text));
  const closed = once(npm, 'close');
  async function interrupt() {
    if (npm.exitCode === null && npm.signalCode === null) process.kill(-npm.pid!, 'SIGINT');
    await closed;
  }
  onTestFinished(interrupt);
  return { output, interrupt };
}

describe.skipIf(process.platform !== 'linux' || lacks('chromium') || lacksDesktop())('npm start', INSTALLING, () => {
  test('in a fresh clone with no display, installs, says why, and serves the interface', async () => {
    const env = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined, CRAWLDECK_HOME: scratchFolder() };
    const { output } = npmStart(await copyOfCheckout(), env);
    await expect.poll(() => output.stdout, INSTALLING).toMatch(/^http:\/\/127\.0\.0\.1:\S+\n/m);
    await eventually(() => output.stderr).toContain('There is no display');

    const browser = await chromium.launch({ executablePath: findProgram('chromium') });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ locale: 'en' });
    await page.goto(/^http:\S+/m.exec(output.stdout)![0]);
    await eventually(() => count(page, 'Indexed')).toBeGreaterThan(100);
    await searchFor(page, 'spider traps');
    await eventually(() => resultTitles(page)).toContain('Spider traps');
  });

  test('with a display, opens the app on the demo, and Ctrl+C leaves it saved', async () => {
    const [copy, home, display] = [await copyOfCheckout(), scratchFolder(), await openDisplay()];
    onTestFinished(display.close);
    symlinkSync(packageFile('node_modules'), join(copy, 'node_modules'));
    const status = async () =>
      JSON.parse(await run(copy, process.execPath, ['dist/cli.js', 'status', '--json'], { CRAWLDECK_HOME: home }));

    const { output, interrupt } = npmStart(copy, { ...display.env, CRAWLDECK_HOME: home });
    await expect.poll(() => preferencesIn(home), INSTALLING).toMatchObject({ welcomed: true });
    await eventually(async () => (await status()).counts.indexed).toBeGreaterThan(0);
    await interrupt();

    expect(output.stdout).not.toContain('http://');
    expect(preferencesIn(home).window).toMatchObject({ maximized: false });
    expect((await status()).phase).toMatch(/stopped|finished/);
  });
});
