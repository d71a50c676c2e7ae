import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { installedElectron } from '../../main/launch/find-electron.ts';
import { packageFile } from '../../main/util/package-files.ts';
import { openDisplay } from '../support/display.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { cleanEnv, copyOfCheckout, preferencesIn, run } from './checkout.ts';

const sources = {
  async 'npm pack'() {
    const copy = await copyOfCheckout();
    symlinkSync(packageFile('node_modules'), join(copy, 'node_modules'));
    await run(copy, 'npm', ['pack']);
    return join(
      copy,
      readdirSync(copy).find((file) => file.endsWith('.tgz'))!,
    );
  },
  async 'a git URL'() {
    const copy = await copyOfCheckout();
    const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false'];
    for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Copy']]) await run(copy, 'git', args);
    return `git+${pathToFileURL(copy)}`;
  },
};

describe.skipIf(process.platform !== 'linux' || lacksDesktop())('an empty folder', { timeout: 1_200_000 }, () => {
  test.for(Object.entries(sources))('with Crawldeck installed from %s crawls, searches and opens', async ([, make]) => {
    const [folder, home] = [scratchFolder(), scratchFolder()];
    const crawldeck = join(folder, 'node_modules', '.bin', 'crawldeck');
    writeFileSync(join(folder, 'package.json'), '{}');
    await run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', await make()]);

    await run(folder, crawldeck, ['demo', '--max-pages', '120'], { CRAWLDECK_HOME: home });
    const found = await run(folder, crawldeck, ['search', '로봇', '--json'], { CRAWLDECK_HOME: home });
    expect(JSON.parse(found).results[0].url).toContain('baekgwa.test');

    const display = await openDisplay();
    onTestFinished(display.close);
    const electron = { ELECTRON_OVERRIDE_DIST_PATH: dirname(installedElectron()!) };
    const app = spawn(crawldeck, {
      cwd: folder,
      env: { ...cleanEnv, ...display.env, ...electron, CRAWLDECK_HOME: home },
    });
    const exited = once(app, 'exit');
    onTestFinished(() => void app.kill());

    const preferences = () => preferencesIn(home);
    await expect.poll(preferences, { timeout: 60_000 }).toMatchObject({ welcomed: true });
    app.kill('SIGINT');
    expect(await exited).toEqual([130, null]);
    expect(preferences().window).toMatchObject({ maximized: false });
  });
});
