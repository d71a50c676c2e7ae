import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startDemoSite } from '../../main/demo/demo-site.ts';
import type { App } from '../support/app.ts';
import { MEMBER_PAGES } from '../support/members-site.ts';
import { page as html, prose, redirectTo, serveSite } from '../support/site.ts';
import { button, count, E2E_OPTIONS, eventually, field, goTo, openWindow, phase } from './operator.ts';

/** The page of the sign-in window, or of its toolbar, whose address starts so. */
async function pageAt({ app }: App, start: string): Promise<Page> {
  const find = () => app.windows().find((page) => !page.isClosed() && page.url().startsWith(start));
  await eventually(find).toBeDefined();
  return find()!;
}

async function useSignIn(app: App) {
  const toolbar = await pageAt(app, 'data:');
  const closed = toolbar.waitForEvent('close');
  // The window may close before Playwright hears that the click has ended.
  await Promise.race([
    button(toolbar, 'Use this sign-in')
      .click()
      .catch(() => closed),
    closed,
  ]);
  await closed;
}

/** A site whose login is on another host, and whose sessions hold only for the browser that made them. */
async function serveWithSingleSignOn() {
  const session = { number: 0, agent: '', pagesLeft: 0 };
  const service = await serveSite(
    async (url, request) =>
      (await text(request)).includes('password=open')
        ? { status: 302, headers: { location: url.searchParams.get('back')!, 'set-cookie': 'sso=service-secret' } }
        : '<title>Log in</title><form method="post"><label>Password <input type="password" name="password"></label></form>',
    { address: '127.0.0.2' },
  );
  const site = await serveSite({
    '/robots.txt': { status: 404 },
    '/ticket': (_url, { headers }) => {
      Object.assign(session, { number: session.number + 1, agent: headers['user-agent'] });
      session.pagesLeft = session.number === 1 ? 6 : Infinity;
      return { status: 302, headers: { location: '/', 'set-cookie': `sid=secret-${session.number}; HttpOnly` } };
    },
    '/favicon.ico': { status: 404 },
    '*': (url, { headers }) =>
      headers.cookie === `sid=secret-${session.number}` &&
      headers['user-agent'] === session.agent &&
      session.pagesLeft-- > 0
        ? html(`Intranet ${url.pathname}`, prose(url.pathname), ...MEMBER_PAGES, '/logout')
        : redirectTo(service.url(`/login?back=${url.origin}/ticket`)),
  });
  return { site, service };
}

describe('signing in', E2E_OPTIONS, () => {
  test('the window takes over a session, asks again when it ends, and opens the demo’s members’ area', async () => {
    const { site, service } = await serveWithSingleSignOn();
    const app = await openWindow();
    const { page } = app;
    await app.app.evaluate(({ dialog, safeStorage }) => {
      // A test machine has no key ring. With this, Chromium encrypts with a fixed key.
      if (process.platform === 'linux') safeStorage.setUsePlainTextEncryption(true);
      // The question whether the login service may be at a private address.
      dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false });
    });
    async function logInThroughService() {
      const login = await pageAt(app, service.url());
      expect(await login.evaluate('[typeof crawldeck, typeof require, typeof process]')).toEqual(
        Array(3).fill('undefined'),
      );
      await field(login, 'Password').fill('open');
      await field(login, 'Password').press('Enter');
      await login.getByRole('heading', { name: 'Intranet' }).waitFor();
      await useSignIn(app);
    }

    await goTo(page, 'New crawl');
    const form = page.getByRole('dialog');
    await field(form, 'Start from').fill(site.url());
    await button(form, 'Sign in').click();
    await logInThroughService();
    await form.getByText('Signed in to 127.0.0.1').waitFor();
    await button(form, 'Start crawling').click();

    await page.getByText('The sign-in to 127.0.0.1 has ended').waitFor();
    await button(page, 'Sign in again').click();
    await logInThroughService();
    await eventually(() => count(page, 'Indexed')).toBe(MEMBER_PAGES.length + 1);
    await page.getByRole('region', { name: 'Next steps' }).waitFor();

    const folder = (await app.service.listCrawls({}))[0]!.id;
    expect((await app.service.getSetup({ crawl: folder })).access.signIns).toMatchObject([
      { site: '127.0.0.1', encrypted: true },
    ]);
    expect(
      readdirSync(folder).filter((name) => /secret-\d|-secret/.test(readFileSync(join(folder, name), 'latin1'))),
    ).toEqual([]);
    expect(site.pageRequests).not.toContain('/logout');

    const demo = await startDemoSite(0);
    onTestFinished(demo.close);
    const almanac = `http://almanac.test:${demo.port}`;
    await goTo(page, 'New crawl');
    await field(form, 'Start from').fill(`${almanac}/members/`);
    await form.getByText('Advanced').click();
    await field(form, 'Pin names to addresses').fill('almanac.test:127.0.0.1');
    await field(form, 'Gap between requests (ms)').fill('0');
    await button(form, 'Start crawling').click();
    await phase(page, 'Finished');
    const missed = page.getByRole('region', { name: 'The crawl never got into the site' });
    await button(missed, 'Sign in').click();
    const login = await pageAt(app, `${almanac}/login`);
    await field(login, 'User name').fill('guest');
    await field(login, 'Password').fill('perseids');
    await button(login, 'Log in').click();
    await login.getByText('Members of the sky club').waitFor();
    await useSignIn(app);

    await eventually(async () => (await app.service.search({ query: 'Dobsonian' })).results.length).toBe(1);
    await missed.waitFor({ state: 'detached' });
  });
});
