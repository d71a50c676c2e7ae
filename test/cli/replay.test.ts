import { chromium, type Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cli, startCli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { lacksDesktop } from '../support/needs.ts';
import { serveReactSite } from '../support/react-site.ts';
import { ALL_LOADED, serveHostileSite, serveScriptedSite } from '../support/replay-sites.ts';
import { linksTo, serveSite } from '../support/site.ts';

async function replay(folder: string, ...args: string[]) {
  const started = startCli(['replay', ...args, '--data', folder]);
  await expect.poll(() => started.output.stdout, { timeout: 60_000 }).toMatch(/\n$/);
  return { ...started, address: started.output.stdout.trim() };
}

async function openTab() {
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*'];
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 1000, height: 700 } });
}

async function pictureOf(tab: Page, url: string) {
  await tab.goto(url);
  await tab.waitForFunction('document.querySelector("h1") && document.images[0].complete');
  return (await tab.screenshot()).toString('base64');
}

test('replay prints the address of a page, says what is not saved, and refuses what it cannot serve', async () => {
  const site = await serveSite({ '/': linksTo('/a?x=1'), '/a?x=1': linksTo() });
  const { id } = await crawl(site.url());
  await site.close();

  const { address, output, child, done } = await replay(id, site.url('/a?x=1#top'));
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/a\?x=1#top$/);
  expect((await fetch(address)).status).toBe(200);
  expect((await fetch(new URL('/b', address))).status).toBe(404);
  await expect.poll(() => output.stderr).toContain(`Not saved: ${site.url('/b')}`);
  const taken = await cli('replay', '--port', new URL(address).port, '--data', id);
  expect(taken).toMatchObject({ stdout: '', stderr: expect.stringContaining(new URL(address).port) });
  expect(await cli('replay', '--visit', '3', '--data', id)).toMatchObject({ code: 2, stdout: '' });
  child.kill('SIGINT');
  expect((await done).code).toBe(0);
});

describe.skipIf(lacksDesktop())('in an ordinary browser', { timeout: 240_000 }, () => {
  test('a React site looks as it did, at a route of its own', async () => {
    const [{ site }, tab] = [await serveReactSite(), await openTab()];
    const { id } = await crawl(site.url('/owls/eagle'), { render: 'auto', assets: 'save', maxDepth: 0 });
    const live = await pictureOf(tab, site.url('/owls/eagle'));
    await site.close();

    const replayed = await pictureOf(tab, (await replay(id)).address);
    expect(await tab.locator('h1').innerText()).toBe('수리부엉이');
    expect(replayed === live).toBe(true);
  });

  test('scripts get what they ask for from any host, links lead on, and a sound is sought in', async () => {
    const [{ site, settings, close }, tab] = [await serveScriptedSite(), await openTab()];
    const { id } = await crawl(site.url(), settings);
    await close();

    const { address } = await replay(id);
    await tab.goto(address);
    await expect.poll(() => tab.evaluate('got')).toEqual(ALL_LOADED);
    expect(await tab.evaluate('[document.compatMode, document.cookie]')).toEqual(['CSS1Compat', '']);
    await tab.getByText('Korean').click();
    await tab.getByRole('heading', { name: '똠방' }).waitFor();
    expect([tab.url(), await tab.evaluate('document.characterSet')]).toEqual([`${address}korean`, 'EUC-KR']);
    expect(await tab.evaluate('Object.keys(localStorage)')).toEqual(['theme']);
    await tab.goBack();
    await tab.getByText('Sound').click();
    await tab.waitForFunction('document.querySelector("audio")?.duration === 400');
    await tab.evaluate('window.audio = document.querySelector("audio"); audio.currentTime = 390');
    await tab.waitForFunction('!audio.seeking && audio.currentTime === 390 && audio.readyState > 1');
  });

  test('a hostile page reaches no other server', async () => {
    const [{ site, outside, leaving }, tab] = [await serveHostileSite(), await openTab()];
    const { id } = await crawl(site.url(), { assets: 'save', retries: 0 });
    await site.close();
    const { address } = await replay(id);
    outside.contacts = 0;

    for (const path of [...leaving, '/call']) {
      const url = new URL(path, address).href;
      expect((await fetch(url)).status).toBe(200);
      const other = await tab.context().browser()!.newPage();
      // The page may be left, or its tab ended, before it has loaded.
      await other.goto(url).catch(() => undefined);
    }
    // To ask the page would count as a click, which lets its pop-up open in its place. Its written frame never loads.
    const done = tab.waitForEvent('console', { predicate: (message) => message.text() === 'done', timeout: 60_000 });
    await Promise.all([done, tab.goto(address, { waitUntil: 'commit' })]);
    await tab.evaluate('fetch("/call").then((answer) => answer.text())');
    expect(await tab.evaluate('window.installed')).toBeUndefined();
    expect(outside.contacts).toBe(0);
  });
});
