import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { KeyRing } from '../../../main/model/key-ring.ts';
import { crawl, crawlOf, openService, startCrawl } from '../../support/crawl.ts';
import { scratchFolder } from '../../support/folders.ts';
import { cookieSignIn, LOGIN_FORM, MEMBER_PAGES, serveMembersSite, TURN_AWAY } from '../../support/members-site.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite } from '../../support/site.ts';

const signedIn = (value = 'first-secret') => ({ access: { signIns: [cookieSignIn(value)] } });

describe.each(Object.entries(TURN_AWAY))('on a site that turns guests away by %s', (_, turnAway) => {
  test('the host waits when the session ends, and a new sign-in gets the rest', async () => {
    const site = await serveMembersSite(turnAway, 5);
    const { status, run, ended, find, urls } = await crawl(site.url(), {}, signedIn());

    expect(status).toMatchObject({ ending: 'parked', problem: { code: 'signed-out' } });
    expect(status.counts).toMatchObject({ failed: 0, redirected: 0, duplicate: 0, fetched: 0 });
    expect((await urls()).filter(({ title }) => title === 'Log in')).toEqual([]);

    Object.assign(site.session, { id: 'second-secret', pagesLeft: Infinity });
    expect(await run.signIn({ signIns: [cookieSignIn('second-secret')] })).toEqual({ started: true });

    expect(await ended()).toMatchObject({ ending: 'complete', problem: null });
    expect(await find('clubhouse')).toHaveLength(MEMBER_PAGES.length);
  });

  test('a recrawl with a dead session keeps every capture', async () => {
    const site = await serveMembersSite(turnAway);
    const { recrawl, resume, find } = await crawl(site.url(), {}, signedIn());

    site.session.pagesLeft = 0;

    expect(await recrawl()).toMatchObject({ problem: { code: 'signed-out' }, changes: { changed: 0, gone: 0 } });
    expect(await resume()).toMatchObject({ problem: { code: 'signed-out' } });
    expect(await find('clubhouse')).toHaveLength(MEMBER_PAGES.length);
  });

  test('a sign-in after a crawl as a guest fetches what was turned away', async () => {
    const site = await serveMembersSite(turnAway);
    const { run, ended, find } = await crawl(site.url());

    await run.signIn({ signIns: [cookieSignIn('first-secret')] });

    expect(await ended()).toMatchObject({ ending: 'complete', problem: null });
    expect(await find('clubhouse')).toHaveLength(MEMBER_PAGES.length);
  });
});

test('a page that is closed to this account does not end the session, and keeps its capture', async () => {
  const site = await serveMembersSite(TURN_AWAY['a redirect to the login page']);
  const { recrawl, why } = await crawl(site.url(), {}, signedIn());

  site.routes[MEMBER_PAGES[3]!] = redirectTo('/login');

  expect(await recrawl()).toMatchObject({ ending: 'complete', problem: null, failedRevisits: 1 });
  expect(await why(site.url(MEMBER_PAGES[3]))).toMatchObject({
    state: 'indexed',
    revisit: { reason: 'login-required' },
  });
});

test('the request as a guest does not put a guest’s cookie in place of the session', async () => {
  const site = await serveMembersSite(() => ({ status: 401, headers: { 'set-cookie': 'sid=guest; Path=/' } }));
  site.routes[MEMBER_PAGES[5]!] = { status: 403 };

  const { status, find } = await crawl(site.url(), {}, signedIn());

  expect(status).toMatchObject({ ending: 'complete', problem: null });
  expect(await find('clubhouse')).toHaveLength(MEMBER_PAGES.length - 1);
});

test('cookies that the site does not accept end the crawl at its root', async () => {
  const site = await serveSite(() => LOGIN_FORM);
  site.routes['/robots.txt'] = { status: 404 };

  const { status } = await crawl(site.url(), {}, signedIn());

  expect(status).toMatchObject({ problem: { code: 'signed-out' }, counts: { indexed: 0, queued: 1 } });
});

test('a site that goes on serving its pages, as to a guest, has ended the session too', async () => {
  let pagesLeft = 4;
  const site = await serveSite((url) => {
    const menu = pagesLeft-- > 0 ? '<a href="/bye">Log out</a>' : '<a href="/hello">Log in</a>';
    return url.pathname === '/robots.txt' ? undefined : menu + page('Club', prose(url.href), ...MEMBER_PAGES);
  });

  const { status } = await crawl(site.url(), { perHost: 1 }, signedIn());

  expect(status).toMatchObject({ problem: { code: 'signed-out' }, counts: { indexed: 3 } });
});

test('no link that logs out is followed, even where links that act are', async () => {
  const exits = ['/logout', '/uat/uia/actionLogout.do', '/help/sign_out', '/index.php?act=dispMemberLogout'];
  const labelled = '<a href="/bye">Sign out</a><a href="/m?c=9"><img src="x.png" alt="로그아웃"></a>';
  const site = await serveSite({
    '/': page('Club', prose('front'), ...exits, '/leave', '/logout-hooks-explained') + labelled,
    '/leave': redirectTo('/logout?now'),
    '/logout-hooks-explained': linksTo(),
  });

  const { resume, recrawl } = await crawl(site.url(), { followActions: true }, signedIn());
  await resume({ maxUrlLength: 5000 });
  await recrawl();

  expect(new Set(site.pageRequests)).toEqual(new Set(['/', '/leave', '/logout-hooks-explained']));
});

test('the sign-in’s user agent and cookies go to its site alone', async () => {
  const other = await serveSite(linksTo(), { address: '127.0.0.2' });
  const site = await serveSite({ '/private/list': linksTo(other.url()) });
  const signIns = [{ ...cookieSignIn('first-secret'), userAgent: 'Mozilla/5.0 Window' }];

  await crawl(site.url('/private/list'), { scope: 'any', allowAddress: ['127.0.0.2/32'] }, { access: { signIns } });

  expect(site.log.at(-1)?.headers).toMatchObject({ cookie: 'sid=first-secret', 'user-agent': 'Mozilla/5.0 Window' });
  expect(other.log.at(-1)?.headers).toMatchObject({
    referer: site.url(),
    'user-agent': expect.stringMatching(/^Crawldeck/),
  });
  expect(other.log.filter(({ headers }) => headers.cookie)).toEqual([]);
});

test('what the window gave is stored encrypted, renewed cookies too, and cannot be used without the key', async () => {
  const keyRing: KeyRing = {
    encrypt: async (text) => Buffer.from(text).toString('hex'),
    decrypt: async (hex) => Buffer.from(hex, 'hex').toString(),
  };
  const site = await serveSite({
    '/': { headers: { 'set-cookie': 'sid=renewed-secret' }, body: page('A', prose('a')) },
  });
  const folder = scratchFolder();
  const access = { signIns: [cookieSignIn('first-secret', 'window')] };
  const app = await crawl(site.url(), {}, { folder, access, options: { keyRing } });
  await app.recrawl();
  await app.close();

  expect(site.log.at(-1)?.headers.cookie).toBe('sid=renewed-secret');
  expect(readdirSync(folder)).toContain('site-cookies.json');
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('-secret'))).toEqual([]);

  const { run, ended } = crawlOf(openService(), folder);
  await expect(run.recrawl({})).rejects.toThrow('--cookies');
  await run.recrawl({ access: { signIns: [cookieSignIn('from-a-file')] } });
  await ended();
  expect(site.log.at(-1)?.headers.cookie).toBe('sid=from-a-file');

  await run.changeSetup({ access: { signOut: [site.url()] } });
  expect(readdirSync(folder).filter((name) => /access|cookies/.test(name))).toEqual([]);
});

describe('robots.txt is read again after a sign-in', () => {
  test('where it shut guests out', async () => {
    const site = await serveSite({
      '/robots.txt': (_, { headers }) => plainText(`User-agent: *\nDisallow: ${headers.cookie ? '' : '/'}`),
      '/': page('Club', prose('front')),
    });
    const { run, ended } = await crawl(site.url());

    await run.signIn({ signIns: [cookieSignIn('first-secret')] });

    expect(await ended()).toMatchObject({ problem: null, counts: { indexed: 1 } });
  });

  test('in mid-crawl, where guests were sent to the login page instead', async () => {
    const site = await serveSite({
      '/robots.txt': (_, { headers }) =>
        headers.cookie ? plainText('User-agent: *\nDisallow: /closed') : redirectTo('/login'),
      '/login': LOGIN_FORM,
      // The guest's request is never answered, so the sign-in comes while the crawl runs.
      '/': (_, { headers }) =>
        headers.cookie ? page('Club', prose('front'), '/closed', '/open') : new Promise(() => undefined),
      '/open': linksTo(),
    });
    const { run, ended } = await startCrawl(site.url());
    await expect.poll(() => site.pageRequests).toContain('/');

    await run.signIn({ signIns: [cookieSignIn('first-secret')] });
    await ended();

    expect(site.pageRequests).toContain('/open');
    expect(site.pageRequests).not.toContain('/closed');
  });
});
