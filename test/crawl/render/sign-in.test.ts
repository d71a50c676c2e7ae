import { describe, expect, test } from 'vitest';
import type { SignIn } from '../../../shared/sign-in.ts';
import { crawl } from '../../support/crawl.ts';
import { LOGIN_FORM } from '../../support/members-site.ts';
import { lacksDesktop } from '../../support/needs.ts';
import { linksTo, page, plainText, prose, serveSite } from '../../support/site.ts';

describe.skipIf(lacksDesktop())('in the hidden browser', () => {
  test('an app finds its token in storage, and the host waits when the token runs out', async () => {
    const token = { value: 'one', pagesLeft: 3 };
    const app = `<body><script>
      fetch('/api' + location.pathname, { headers: { authorization: localStorage.token } })
        .then(async (answer) => (document.body.innerHTML = answer.ok ? await answer.text() : ${JSON.stringify(LOGIN_FORM)}));
    </script>`;
    const site = await serveSite(({ pathname }, { headers }) => {
      if (!pathname.startsWith('/api/')) return pathname === '/robots.txt' ? undefined : app;
      if (headers.authorization !== token.value || token.pagesLeft-- <= 0) return { status: 401 };
      return plainText(page(pathname, `clubhouse ${prose(pathname)}`, '/a', '/b', '/c'));
    });
    const signIn = (): SignIn => {
      const storage = [{ origin: site.url(''), local: [['token', token.value] as [string, string]], session: [] }];
      return { site: '127.0.0.1', source: 'window', at: Date.now(), secrets: { cookies: [], storage } };
    };

    const { status, run, ended, find } = await crawl(
      site.url(),
      { render: 'auto' },
      { access: { signIns: [signIn()] } },
    );
    expect(status).toMatchObject({ problem: { code: 'signed-out' }, counts: { indexed: 3, queued: 1 } });

    Object.assign(token, { value: 'two', pagesLeft: Infinity });
    await run.signIn({ signIns: [signIn()] }).then(ended);

    expect(await find('clubhouse')).toHaveLength(4);
  });

  test('a board whose links are scripts says so, and its mend gets the notices', async () => {
    const rows = [1, 2, 3].map(
      (id) => `<li><a href="#" onclick="fn_view('${id}'); return false">Notice ${prose(`${id}`, 3)}</a>`,
    );
    const form = `<form name="f" action="/view"><input type="hidden" name="id"></form>
      <script>function fn_view(id) { document.f.elements.id.value = id; document.f.submit(); }</script>`;
    const list = {
      headers: { etag: '"1"' },
      body: `${page('Board', prose('board', 60))}<ul>${rows.join('')}</ul>${form}`,
    };
    const site = await serveSite({
      '/': (_url, { headers }) => (headers['if-none-match'] ? { status: 304 } : list),
      '/robots.txt': { status: 404 },
      '*': linksTo(),
    });
    const { run, ended } = await crawl(site.url());
    expect(await run.listMissed({})).toMatchObject({ gotIn: false, missed: [{ kind: 'script-links', count: 1 }] });

    await run.mendMissed({ kind: 'script-links' });

    expect((await ended()).counts.indexed).toBe(4);
    expect(await run.listMissed({})).toMatchObject({ gotIn: true, missed: [] });
  });
});
