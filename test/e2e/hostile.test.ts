import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { startCli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, page as html, plainText, prose, redirectTo, serveSite } from '../support/site.ts';
import { E2E_OPTIONS, eventually, openWindow, phase } from './operator.ts';
import { tour } from './tour.ts';

const MARKUP = '<img src=x id=planted onerror="window.planted=1"><script>window.planted=1</script>';
const HOSTILE = `${MARKUP}\u001b[2J\u202etxt.exe {{count}}`;
const escaped = HOSTILE.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const path = `/${encodeURIComponent(HOSTILE)}`;

describe.skipIf(lacksDesktop())('hostile text', E2E_OPTIONS, () => {
  test('stays text on every screen, and a cached copy runs and loads nothing', async () => {
    const beacon = await serveSite({}, { address: '127.0.0.2' });
    const active = `<script>top.planted = 1; fetch('${beacon.url('/script')}')</script>
      <img src="${beacon.url('/image')}"><link rel="stylesheet" href="${beacon.url('/sheet')}">
      <div style="background: url(${beacon.url('/style')})">styled</div>`;
    const site = await serveSite({
      '/robots.txt': plainText(`User-agent: *\nDisallow: /secret # ${HOSTILE}\n`),
      '/': html('Home', `${prose('home')} <a href="${path}">${escaped}</a>`, '/secret', `/loop${path}`, '/odd'),
      [path]: {
        headers: { 'x-note': MARKUP },
        body: html(escaped, `wombat ${escaped} ${active} <a href="/">${escaped}</a>`),
      },
      [`/loop${path}`]: redirectTo(`/back${path}`),
      [`/back${path}`]: redirectTo(`/loop${path}`),
      '/odd': redirectTo(`javascript:${MARKUP}`),
    });
    const { page, service, chooseMenu } = await openWindow();
    await page.getByText('No crawls yet').waitFor();
    const { id } = await service.createCrawl({ roots: [site.url()], name: HOSTILE, settings: { delay: 0 } });
    await service.block({ crawl: id, rule: '*/print/*', note: HOSTILE });
    await page.locator('.crawl-name').click();
    await phase(page, 'Finished');
    await chooseMenu('monitor');

    const shownAsText: string[] = [];
    await tour(page, { query: 'wombat', url: site.url(path) }, async (view) => {
      for (const frame of page.frames()) expect(await frame.locator('#planted, body script').count(), view).toBe(0);
      expect(await page.evaluate('window.planted'), view).toBeUndefined();
      expect(await page.locator('body').textContent(), view).not.toMatch(/\u202e|(?![\t\n])\p{Cc}/u);
      if ((await page.locator('.screen, .modal').allTextContents()).join().includes(MARKUP)) shownAsText.push(view);
    });

    expect(shownAsText).toEqual(
      expect.arrayContaining(['Hosts', 'Blacklist', 'search results', 'the inspector', 'Crawls']),
    );
    expect(beacon.log).toEqual([]);
  });

  test("stays text on the gateway's results page, as does a hostile query", async () => {
    const site = await serveSite({ '/': linksTo(path), [path]: html(escaped, `wombat ${escaped}`) });
    const { output } = startCli(['serve', '--data', (await crawl(site.url())).id]);
    await eventually(() => output.stdout).toContain('\n');

    const address = new URL(`/search?${new URLSearchParams({ q: `wombat ">${MARKUP}` })}`, output.stdout);
    const $ = load(await (await fetch(address)).text());

    expect($('#planted, script')).toHaveLength(0);
    expect($('a').text()).toContain(MARKUP);
    expect($('input[name=q]').val()).toBe(`wombat ">${MARKUP}`);
    expect($('body').text()).not.toMatch(/\u202e|(?![\t\n])\p{Cc}/u);
  });
});
