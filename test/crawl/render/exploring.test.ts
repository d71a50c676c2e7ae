import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { range } from '../../support/boards.ts';
import { crawl } from '../../support/crawl.ts';
import { lacksDesktop } from '../../support/needs.ts';
import { json } from '../../support/react-site.ts';
import { linksTo, page, prose, serveSite, type Handler } from '../../support/site.ts';

/** A page whose text arrives. `load(name, n)` gives the HTML of a list's part. */
const article = (name: string, html: string, code: string) =>
  `${page(name, prose(name, 60))}${html}<script>const $ = (s) => document.querySelector(s);
  const load = (name, n) => fetch('/api?name=' + name + '&n=' + n).then((r) => r.json()); ${code}</script>`;

const api: Handler = ({ pathname, searchParams }) => {
  const part = `${searchParams.get('name')}${searchParams.get('n')}`;
  return pathname === '/api' ? json(`<li style="height: 90px">${part}x ${prose(part, 8)}</li>`) : undefined;
};

describe.skipIf(lacksDesktop())('exploring a rendered page', () => {
  test('auto gets comments, scrolled lists, "more", "next", tabs and accordions, and presses nothing that acts', async () => {
    const append = (name: string, last: number) =>
      `let n = 0; const add = async () => { if (n < ${last}) $('ul#list').insertAdjacentHTML('beforeend', await load('${name}', ++n)) };`;
    const routes = {
      '/comments': article(
        'comments',
        '<div id="comments"></div>',
        `load('comment', 1).then((html) => ($('#comments').innerHTML = html))`,
      ),
      '/scroll': article(
        'scroll',
        '<ul id="list"></ul><div id="end"></div>',
        `${append('scrolled', 24)} new IntersectionObserver(([seen]) => seen.isIntersecting && add()).observe($('#end'))`,
      ),
      '/more': article(
        'more',
        `<ul id="list"></ul><button id="b">더보기</button><button class="x">Delete more</button><button class="x">추천하기</button>
         <span class="x btn-like">more</span><button class="x">Do it</button><button id="sly">Show more</button>`,
        `${append('more', 3)} $('#b').onclick = add; $('#sly').onclick = () => fetch('/api/deleteAll?id=1');
         for (const one of document.querySelectorAll('.x')) one.onclick = () => fetch('/acted')`,
      ),
      '/next': article(
        'next',
        '<ul id="list"></ul><button aria-label="Next page">›</button>',
        `let n = 0; const show = async () => { $('#list').innerHTML = await load('paged', ++n) + '<a href="/from' + n + '">on</a>'; $('button').disabled = n === 3 };
         show(); $('button').addEventListener('click', show)`,
      ),
      '/tabs': article(
        'tabs',
        `<div role="tablist"><button role="tab">One</button><button role="tab">Two</button></div><div id="panel"></div>
         <button aria-expanded="false">A question</button><div id="answer"></div>`,
        `document.querySelectorAll('[role=tab]').forEach((tab, n) => (tab.onclick = async () => ($('#panel').innerHTML = await load('tab', n))));
         $('[aria-expanded]').onclick = async () => ($('#answer').innerHTML = await load('answer', 1))`,
      ),
    };
    const site = await serveSite({ '/': linksTo(...Object.keys(routes)), ...routes, '*': api });

    const { find } = await crawl(site.url(), { render: 'auto' });

    const words = {
      '/comments': 'comment1x',
      '/scroll': 'scrolled1x scrolled24x',
      '/more': 'more1x more3x',
      '/next': 'paged1x paged2x paged3x',
      '/tabs': 'tab0x tab1x answer1x',
    };
    for (const [path, query] of Object.entries(words)) expect.soft(await find(query), query).toEqual([site.url(path)]);
    expect(site.pageRequests).toEqual(expect.arrayContaining(['/from1', '/from2', '/from3']));
    expect(site.pageRequests.filter((path) => /acted|delete/.test(path))).toEqual([]);
  });

  test('an endless list ends at the budget, and a press that hangs costs only what was to come', async () => {
    const site = await serveSite({
      '/': article(
        'endless',
        '<ul id="list"></ul><button>Load more</button>',
        `let n = 0; $('button').onclick = async () => $('#list').insertAdjacentHTML('beforeend', await load('endless', ++n))`,
      ),
      '/hangs': article('hangs', '<button>Load more</button>', `$('button').onclick = () => { for (;;); }`),
      '*': api,
    });

    const { why, find } = await crawl([site.url(), site.url('/hangs')], {
      render: 'auto',
      maxClicks: 4,
      timeout: 8000,
    });

    expect((await why(site.url())).evidence).toMatchObject({ clicksCut: 4 });
    expect([await find('endless4x'), await find('endless5x')]).toEqual([[site.url()], []]);
    expect((await why(site.url('/hangs'))).state).toBe('indexed');
  });

  test('routes in the fragment are pages, also those that only a click leads to', async () => {
    const texts = Object.fromEntries(
      ['', 'about', 'unlinked', ...range(4).map((n) => `post/${n}`)].map((name) => [
        name,
        `route${name.replace('/', '')}x ${prose(name, 40)}`,
      ]),
    );
    const site = await serveSite({
      '/': `<!doctype html><nav><a href="#/">Home</a> <a href="#/about">About</a></nav><main></main><script>
        const texts = ${JSON.stringify(texts)};
        const show = () => {
          const route = location.hash.slice(2);
          document.querySelector('main').textContent = texts[route];
          if (route === '') for (let n = 1; n <= 4; n++) document.querySelector('main').appendChild(Object.assign(document.createElement('div'),
            { className: 'card', textContent: 'The post ' + n, onclick: () => (location.hash = '/post/' + n) }));
        };
        onhashchange = show; show();</script>`,
    });

    const { find, why, status } = await crawl(site.url('/#/unlinked'), { render: 'auto' });

    expect(status.counts.indexed).toBe(7);
    expect(await find('routeunlinkedx')).toEqual([site.url('/#/unlinked')]);
    expect([await find('routeaboutx'), await find('routepost4x')]).toEqual([
      [site.url('/#/about')],
      [site.url('/#/post/4')],
    ]);
    expect(await why(site.url('/#/about'))).toMatchObject({ url: site.url('/#/about'), state: 'indexed' });
  });

  test("scripts see the site's cookies, and GraphQL is posted to once allowed, but never a mutation", async () => {
    const bodies: string[] = [];
    const shell = `<!doctype html><body><script>document.cookie = 'own=1'; document.cookie = 'secret=stolen';
      const ask = (query) => fetch('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ query }) });
      ask('mutation { burn }').catch(() => {});
      for (const name of ['한', 'b']) ask('{ ' + name + ' }').then((r) => r.json()).then((text) => document.body.append(text + ' ' + document.cookie.replace(/=/g, '') + ' '));</script>`;
    const site = await serveSite({
      '/': { headers: { 'set-cookie': ['seen=yes', 'secret=kept; HttpOnly'] }, body: shell },
      '/graphql': async (_url, request) => {
        const body = await text(request);
        bodies.push(`${request.headers['content-type']} ${body} ${request.headers.cookie?.split('; ').sort()}`);
        return json(`${body.includes('한') ? 'avocet' : 'bittern'} ${prose(body)}`);
      },
    });
    const { why, find, recrawl } = await crawl(site.url(), { render: 'auto' });
    expect([(await why(site.url())).evidence?.wantsPost, bodies]).toEqual([site.url('/graphql'), []]);

    await recrawl({ allowPost: [site.url('/graphql')] });

    expect([await find('avocet bittern seenyes'), await find('secretkept')]).toEqual([[site.url()], []]);
    expect(bodies.sort()).toEqual(
      ['b', '한'].map((name) => `application/json {"query":"{ ${name} }"} own=1,secret=kept,seen=yes`),
    );
  });

  test("a signed-in page finds the sign-in's storage", async () => {
    const site = await serveSite({
      '/': `<body><script>document.body.append(localStorage.token + ' ${prose('app')}')</script>`,
    });
    const storage = [{ origin: site.url(''), local: [['token', 'whimbrel']] as [string, string][], session: [] }];
    const signIns = [{ site: '127.0.0.1', source: 'window' as const, secrets: { cookies: [], storage } }];

    const { find } = await crawl(site.url(), { render: 'auto' }, { access: { signIns } });

    expect(await find('whimbrel')).toEqual([site.url()]);
  });
});
