import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, cliJson, startCli } from '../../support/cli.ts';
import { crawl, startCrawl } from '../../support/crawl.ts';
import { scratchFolder } from '../../support/folders.ts';
import { lacksDesktop } from '../../support/needs.ts';
import { json, script, serveReactSite } from '../../support/react-site.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite } from '../../support/site.ts';
import { exported } from '../../support/exported.ts';
import { readWarc, replay } from '../../support/warc.ts';

const shell = (code: string, head = '') =>
  `<!doctype html><head>${head}</head><body><script>const show = (html) => document.body.insertAdjacentHTML('beforeend', '<p>' + html + '</p>');\n${code}</script>`;
const FILLER = JSON.stringify(prose('filler'));

describe.skipIf(lacksDesktop())('rendering', () => {
  test('a React site is crawled whole and searchable from the command line, with no display', async () => {
    const { site, pages } = await serveReactSite();
    const data = join(scratchFolder(), 'crawl');

    const args = ['crawl', site.url(), '--render', 'auto', '--delay', '0', '--data', data, '--json'];
    const { code, stdout } = await startCli(args, { DISPLAY: '', WAYLAND_DISPLAY: '' }).done;

    expect([code, JSON.parse(stdout).counts.indexed]).toEqual([0, Object.keys(pages).length]);
    for (const [path, { title, text }] of Object.entries(pages)) {
      const { results } = await cliJson('search', `${title} ${text.split(' ').at(-1)}`, '--data', data);
      expect(results).toMatchObject([{ url: site.url(path), title }]);
    }
    expect((await cli('why', site.url('/owls'), '--data', data)).stdout).toContain('after its scripts had run');
    expect((await cliJson('search', 'enable JavaScript', '--data', data)).total).toBe(0);
    expect(site.pageRequests.filter((path) => /^\/(app\.js|photo\.png|owls)$/.test(path))).toEqual([
      '/app.js',
      '/owls',
    ]);
  });

  test('an archive of it holds what the pages loaded, each as it was sent and as it was rendered', async () => {
    const { site } = await serveReactSite();

    const done = await crawl(site.url(), { render: 'auto', assets: 'save', maxDepth: 0 });

    const records = await readWarc(await exported(done, { what: 'warc' }));
    expect(['/app.js', '/api/', '/photo.png'].map((path) => replay(records, site.url(path))?.status)).toEqual([
      200, 200, 200,
    ]);
    expect(String(replay(records, site.url())!.payload)).toContain('<div id="root"></div>');
    expect(String(records.find(({ type }) => type === 'conversion')!.payload)).toContain('<h1>Birds</h1>');
    expect((await done.run.cachedCopy({ url: site.url() })).html).toContain('Birds');
  });

  test('without it the crawl suggests it, and a recrawl renders what "not modified" would hide', async () => {
    const { site, pages } = await serveReactSite();
    const data = join(scratchFolder(), 'crawl');
    expect((await cli('crawl', site.url(), '--delay', '0', '--data', data)).stderr).toContain('recrawl --render auto');
    expect(site.pageRequests).toEqual(['/']);

    expect((await cliJson('recrawl', '--render', 'auto', '--data', data)).counts.indexed).toBe(7);

    pages['/owls/tawny']!.text = `hooting ${prose('hooting', 40)}`;
    expect((await cliJson('recrawl', '--data', data)).changes).toMatchObject({ changed: 1, unchanged: 6 });
    expect((await cliJson('search', 'hooting', '--data', data)).total).toBe(1);
  }, 200_000);

  test('a script that loops for ever costs one timeout, and the other pages are rendered', async () => {
    const site = await serveSite({
      '/': linksTo('/loops', '/later', '/fine'),
      '/loops': shell('for (;;);'),
      '/later': shell(`fetch('/data').then(() => { for (;;); })`),
      '/data': json({}),
      '/fine': shell(`show('puffin ' + ${FILLER})`),
    });

    const { why, find } = await crawl(site.url(), { render: 'auto', timeout: 12_000 });

    for (const path of ['/loops', '/later']) {
      expect(await why(site.url(path))).toMatchObject({ state: 'failed', reason: 'render-timeout' });
      expect(site.pageRequests.filter((asked) => asked === path)).toHaveLength(1);
    }
    expect(await find('puffin')).toEqual([site.url('/fine')]);
  });

  test('a page that keeps a request open for news costs one timeout too, and is indexed as it stands', async () => {
    const site = await serveSite({
      '/': shell(
        `show('dotterel ' + ${FILLER}); const listen = () => fetch('/news').finally(() => setTimeout(listen, 100)); listen();`,
      ),
      '/news': () => null,
    });

    const { find } = await crawl(site.url(), { render: 'auto', timeout: 12_000 });

    expect([await find('dotterel'), site.pageRequests]).toEqual([[site.url()], ['/', '/news']]);
  });

  test('auto leaves a page with content alone, and always renders it', async () => {
    const full = `${page('Full', prose('full'))}<script>document.body.append('gannet')</script>`;
    const site = await serveSite({ '/': full });

    expect(await (await crawl(site.url(), { render: 'auto' })).find('gannet')).toEqual([]);
    expect(await (await crawl(site.url(), { render: 'always' })).find('gannet')).toEqual([site.url()]);
  });

  test("a page's requests obey robots.txt, the blacklist and the address guard, also after a redirect", async () => {
    const unnamed = await serveSite(() => json({}, { 'access-control-allow-origin': '*' }), { address: '127.0.0.2' });
    const asked = ['/private/a', '/banned', '/logout', unnamed.url('/a'), '/to-private', '/to-unnamed', '/to-open'];
    const site = await serveSite({
      '/robots.txt': plainText('User-agent: *\nDisallow: /private/'),
      '/': shell(
        `show(${FILLER}); for (const url of ${JSON.stringify(asked)}) fetch(url).then((r) => r.text()).then(show);`,
      ),
      '/to-private': redirectTo('/private/b'),
      '/to-unnamed': redirectTo(unnamed.url('/b')),
      '/to-open': redirectTo('/open'),
      '/open': plainText('kittiwake'),
    });

    const { find, why } = await crawl(
      site.url(),
      { render: 'always' },
      { blacklist: [{ rule: site.url('/banned'), note: '' }] },
    );

    expect(site.pageRequests.sort()).toEqual(['/', '/open', '/to-open', '/to-private', '/to-unnamed']);
    expect(unnamed.log).toEqual([]);
    expect(await find('kittiwake')).toEqual([site.url()]);
    expect((await why(site.url())).evidence).toMatchObject({ rendered: true, refused: expect.any(String) });
  });

  test('its requests are paced like any other, and the waiting is not held against it', async () => {
    const site = await serveSite({
      '/': shell(`Promise.all([1, 2, 3, 4, 5].map((n) => fetch('/part' + n))).then(() => show('fulmar ' + ${FILLER}))`),
      '/robots.txt': { status: 404 },
      '*': json({}),
    });

    const { find } = await crawl(site.url(), { render: 'auto', delay: 2500, timeout: 9000 });

    const gaps = site.log.slice(1).map(({ at }, n) => at - site.log[n]!.at);
    expect(gaps).toHaveLength(6);
    expect(Math.min(...gaps)).toBeGreaterThan(1500);
    expect(await find('fulmar')).toEqual([site.url()]);
  });

  test('images, media, frames, downloads, pop-ups, writes, sockets and permissions are refused', async () => {
    const site = await serveSite({
      '/robots.txt': plainText('User-agent: *\nDisallow: /private\nDisallow: /frame'),
      '/': shell(`
        show('<img src="/image.png"><video src="/film.mp4" autoplay></video><iframe src="/frame"></iframe>');
        show('<span style="background: url(/tile.png)">' + ${FILLER} + '</span>');
        show('popup' + open('/popup'));
        alert('stuck?');
        Object.assign(document.createElement('a'), { href: '/file.zip', download: 'file.zip' }).click();
        fetch('/write', { method: 'POST', body: 'x' }).catch(() => {});
        new Worker(URL.createObjectURL(new Blob(['fetch("' + location.origin + '/private")'])));
        navigator.sendBeacon('/beacon');
        new WebSocket('ws://' + location.host + '/socket');
        navigator.serviceWorker.register('/worker.js').catch(() => {});
        Notification.requestPermission().then((answer) => show('notices' + answer));
        show('node' + typeof require + typeof process);`),
    });
    let upgrades = 0;
    site.server.on('upgrade', (_request, socket) => (upgrades++, socket.destroy()));

    const { find } = await crawl(site.url(), { render: 'always' });

    expect([site.pageRequests, upgrades]).toEqual([['/'], 0]);
    expect(await find('popupnull noticesdenied nodeundefinedundefined')).toEqual([site.url()]);
  });

  test("a page reads of another site only what that allows, and never with the operator's credentials", async () => {
    const other = await serveSite({
      '/': linksTo(),
      '/shared': json('guillemot', { 'access-control-allow-origin': '*' }),
      '/closed': json('razorbill'),
    });
    const read = (url: string) => `fetch('${url}', { headers: { 'x-key': 'k' } }).then((r) => r.json()).then(show);`;
    const site = await serveSite({
      '/': shell(`show(${FILLER});` + read(other.url('/shared')) + read(other.url('/closed'))),
    });
    const access = { sites: [{ origin: other.url(), basicAuth: 'me:secret', headers: {} }] };

    const { find } = await crawl([site.url(), other.url()], { render: 'auto' }, { access });

    expect([await find('guillemot'), await find('razorbill')]).toEqual([[site.url()], []]);
    const { headers } = other.log.find(({ path }) => path === '/shared')!;
    expect([headers.authorization, headers['x-key']]).toEqual([undefined, 'k']);
  });

  test('late text, modules, shadow trees, old encodings and moves by script all come through', async () => {
    const site = await serveSite({
      '/': linksTo('/late', '/module', '/shadow', '/korean', '/moves', '/pushes', '/polls', '/framed'),
      '/framed': `<!doctype html><body><nav>${prose('menu', 10)}</nav><main>Loading</main><script>
        setInterval(() => (document.querySelector('main').textContent = 'fulmar ${prose('fulmar')}'), 1500)</script>`,
      '/late': shell(`show(${FILLER}); setTimeout(() => show('petrel'), 1500)`),
      '/module': '<!doctype html><body><script type="module" src="/latest.js"></script>',
      '/latest.js': redirectTo('/v2/main.js'),
      '/v2/main.js': script(`import('./part.js').then(({ word }) => document.body.append(word))`),
      '/v2/part.js': script(`export const word = 'skua ${prose('skua')}'`),
      '/shadow': shell(`document.body.attachShadow({ mode: 'open' }).innerHTML = '<p>tern ${prose('tern')}</p>'`),
      '/korean': {
        headers: { 'content-type': 'text/html; charset=euc-kr' },
        body: Buffer.from(shell(`show('\xb0\xa5\xb8\xc5\xb1\xe2 ${prose('gull')}')`), 'latin1'),
      },
      '/moves': shell(`location.replace('/moved')`),
      '/moved': page('Moved', `shag ${prose('shag')}`),
      '/pushes': shell(
        `history.replaceState(null, '', '/deep/home'); show('${prose('push')} <a href="next">next</a>')`,
      ),
      '/deep/next': page('Next', `eider ${prose('eider')}`),
      '/polls': shell(`show('scoter ${prose('scoter')}'); setInterval(() => fetch('/poll?' + Math.random()), 50)`),
    });

    const { find } = await crawl(site.url(), { render: 'auto' });

    const words = {
      petrel: '/late',
      skua: '/module',
      tern: '/shadow',
      갈매기: '/korean',
      shag: '/moved',
      eider: '/deep/next',
      scoter: '/polls',
      fulmar: '/framed',
    };
    for (const [word, path] of Object.entries(words)) expect(await find(word), word).toEqual([site.url(path)]);
    expect(site.pageRequests.filter((path) => path.startsWith('/poll?')).length).toBeLessThanOrEqual(20);
  });

  test('a page that is in the browser when the crawl stops is rendered after it resumes', async () => {
    const site = await serveSite({
      '/': shell(`fetch('/data').then((r) => r.json()).then(show)`),
      '/data': () => null,
    });
    const { run, ended, resume, find } = await startCrawl(site.url(), { render: 'auto' });
    await expect.poll(() => site.pageRequests, { timeout: 60_000 }).toContain('/data');

    await run.stop();
    expect((await ended()).counts).toMatchObject({ queued: 1, indexed: 0, failed: 0 });

    site.routes['/data'] = json(`shearwater ${prose('shearwater')}`);
    await resume();
    expect(await find('shearwater')).toEqual([site.url()]);
  });
});

test('where no Electron is to be had, the option says so and nothing is made or asked', async () => {
  const site = await serveSite(linksTo());
  const data = join(scratchFolder(), 'crawl');

  const env = { ELECTRON_OVERRIDE_DIST_PATH: scratchFolder() };
  const { code, stderr } = await startCli(['crawl', site.url(), '--render', 'auto', '--data', data], env).done;

  expect([code, existsSync(data), site.log]).toEqual([1, false, []]);
  expect(stderr).toMatch(/cannot be rendered here.*holds no Electron/);
});
