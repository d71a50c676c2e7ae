import iconv from 'iconv-lite';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacks, lacksDesktop } from '../support/needs.ts';
import { crawl } from '../support/crawl.ts';
import { json, script } from '../support/react-site.ts';
import { page, prose, serveSite, type Answer } from '../support/site.ts';
import { button, E2E_OPTIONS, eventually, field, goTo, openWindow, phase } from './operator.ts';

const PICTURE: Answer = {
  headers: { 'content-type': 'image/svg+xml' },
  body: '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
};
const pageWith = (markup: string, ...links: string[]) => page(prose(markup, 2), prose(markup, 60), ...links) + markup;
const korean = (type: string, text: string): Answer => ({
  headers: { 'content-type': type },
  body: iconv.encode(text, 'euc-kr'),
});

/** `failures` are the files that did not load, and the errors of scripts. */
async function openFromDisk(folder: string) {
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'];
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args });
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  const failures: string[] = [];
  tab.on('requestfailed', (request) => request.isNavigationRequest() || failures.push(request.url()));
  tab.on('pageerror', ({ message }) => failures.push(message));
  await tab.goto(pathToFileURL(join(folder, 'index.html')).href, { waitUntil: 'commit' });
  const widthOfImage = () => tab.locator('img').evaluate((image) => (image as HTMLImageElement).naturalWidth);
  return { tab, failures, widthOfImage };
}

describe.skipIf(lacks('chromium') || lacksDesktop())('the offline folder', E2E_OPTIONS, () => {
  test('a crawl without assets is completed on the command line, and opens from disk with its modules', async () => {
    const site = await serveSite({
      '/': pageWith(
        `<link rel=stylesheet crossorigin href="/style?v=1"><script type=importmap>{"imports":{"lib/":"/js/lib/"}}</script>
        <output></output><img><script type=module crossorigin src=/js/main.js></script>`,
        '/공지?no=1',
      ),
      '/style?v=1': { headers: { 'content-type': 'text/css' }, body: '@import "/more";' },
      '/more': { headers: { 'content-type': 'text/css' }, body: 'h1{color:rgb(1,2,3)}' },
      '/js/main.js': script(`import { first } from 'lib/first.js';
        document.querySelector('img').src = new URL('./dot.svg', import.meta.url);
        document.querySelector('output').textContent = first + (await import('./second.js')).default;`),
      '/js/lib/first.js': script(`import '../main.js'; export const first = '첫째 </script> ';`),
      '/js/second.js': script(`export default 'second';`),
      '/js/dot.svg': PICTURE,
      [encodeURI('/공지?no=1')]: korean(
        'text/html; charset=euc-kr',
        pageWith('<h2>공지</h2><script src=/old.js></script>'),
      ),
      '/old.js': korean('application/x-javascript', 'document.write("<h3>끝</h3>")'),
    });
    const [data, out] = [join(scratchFolder(), 'crawl'), join(scratchFolder(), 'site')];
    await cli('crawl', site.url(), '--delay', '0', '--data', data);
    expect((await cli('missing', '--data', data)).stdout).toContain('3 files missing from 2 of 2 saved pages.');
    expect(await cliJson('missing', '--fetch', '--data', data)).toMatchObject({ total: 0, missing: [] });
    await site.close();

    expect(await cli('export', 'site', '--out', out, '--data', data)).toMatchObject({ code: 0 });

    const { tab, failures, widthOfImage } = await openFromDisk(out);
    await eventually(() => tab.locator('output').textContent()).toBe('첫째 </script> second');
    await eventually(widthOfImage).toBe(7);
    expect(await tab.locator('h1').evaluate((heading) => getComputedStyle(heading).color)).toBe('rgb(1, 2, 3)');
    await tab.getByRole('link').click();
    await eventually(() => tab.locator('h2, h3').allTextContents()).toEqual(['공지', '끝']);
    expect(failures).toEqual([]);
  });

  test('what only scripts hold or ask for is in the folder: styles, icons, pictures and a frame', async () => {
    const site = await serveSite({
      '/': pageWith(
        `<b>Out</b><style></style><svg><use href="/icons.svg#dot"/></svg><div></div><script>
          document.querySelector('style').sheet.insertRule('h1 { color: rgb(1, 2, 3); background: url(/i/' + 'back.svg) }');
          document.querySelector('div').attachShadow({ mode: 'open' }).innerHTML = '<style>b { color: rgb(4, 5, 6) }</style><b>In</b>';
          document.body.append(Object.assign(document.createElement('iframe'), { src: '/framed' }));
          new Image().src = '/count?page=1'; new Image().src = '/t.gif?page=1';
        </script>`,
        '/rollover',
      ),
      '/icons.svg': { ...PICTURE, body: '<svg xmlns="http://www.w3.org/2000/svg"><circle id="dot" r="4"/></svg>' },
      '/framed': pageWith('<h2>Framed</h2>'),
      '/rollover': pageWith(`<img src=/icons.svg onmouseover="this.src = '/i/on.svg'">`),
      '/i/back.svg': PICTURE,
      '/i/on.svg': PICTURE,
    });
    const { id } = await crawl(site.url(), { assets: 'save', render: 'auto' });
    expect(site.pageRequests.filter((path) => path.includes('?'))).toEqual([]);
    await site.close();
    const out = join(scratchFolder(), 'site');
    await cli('export', 'site', '--out', out, '--data', id);

    const { tab, failures, widthOfImage } = await openFromDisk(out);
    await tab.frameLocator('iframe').getByRole('heading', { name: 'Framed' }).waitFor();
    const seen = `[document.compatMode, document.querySelector('use').getBBox().width,
      ...[...document.querySelectorAll('h1, b')].map((element) => getComputedStyle(element).color)]`;
    await eventually(() => tab.evaluate(seen)).toEqual([
      'CSS1Compat',
      8,
      'rgb(1, 2, 3)',
      'rgb(0, 0, 0)',
      'rgb(4, 5, 6)',
    ]);
    await tab.getByRole('link').click();
    await tab.locator('img').hover();
    await eventually(widthOfImage).toBe(7);
    expect(failures).toEqual([]);
  });

  test('an archive gets what scripts load, says what it lacks, and is exported from the window', async () => {
    const loads = (address: string, show: string) =>
      `<script>fetch('${address}').then((answer) => answer.json()).then((data) => { ${show} })</script>`;
    const site = await serveSite({
      '/': pageWith('<img src=/late.svg>', '/gallery', '/post'),
      '/late.svg': { status: 403 },
      '/gallery': pageWith(`<div id=gallery></div>${loads('/photos', 'gallery.innerHTML = `<img src=${data}>`')}`),
      '/photos': json('/photo'),
      '/photo': PICTURE,
      '/post': pageWith('<script src=/comments.js defer></script>'),
      '/comments.js': script(`fetch('/comments').then((answer) => answer.json())
        .then((data) => document.body.insertAdjacentHTML('beforeend', '<p id=comments>' + data))`),
      '/comments': json('A comment about otters'),
    });
    const { app, page: window } = await openWindow();
    const form = window.getByRole('dialog');
    await goTo(window, 'New crawl');
    await field(form, 'Start from').fill(site.url());
    await form.getByRole('radio', { name: 'Archive' }).click();
    await button(form, 'Start crawling').click();
    await phase(window, 'Finished');

    await button(window, 'See the list').click();
    await form.getByRole('row', { name: /late\.svg.*403/ }).waitFor();
    expect(await window.getByText('Nothing is left to fetch').count()).toBe(0);
    site.routes['/late.svg'] = PICTURE;
    await button(form, 'Fetch what is missing').click();
    await window.getByText('Nothing is left to fetch').waitFor();
    await site.close();

    const out = join(scratchFolder(), 'site');
    await app.evaluate(
      ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ canceled: false, filePath })),
      out,
    );
    await button(window, 'Export the crawl').click();
    await field(form, 'Contents').selectOption('site');
    await button(form, 'Export').click();
    await window.getByText(/^Saved/).waitFor();

    expect(readFileSync(join(out, 'contents.html'), 'utf8')).toContain('gallery.html');
    const { tab, failures, widthOfImage } = await openFromDisk(out);
    await tab.locator('a[href="gallery.html"]').click();
    await tab.waitForURL(/gallery/);
    await eventually(widthOfImage).toBe(7);
    await tab.goto(new URL('post.html', tab.url()).href);
    expect(await tab.locator('#comments').textContent()).toBe('A comment about otters');
    expect(failures).toEqual([]);
  });
});
