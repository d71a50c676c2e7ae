import { describe, expect, test } from 'vitest';
import { fieldsOf, NOTICES, range, serveBoard } from '../../support/boards.ts';
import { cli } from '../../support/cli.ts';
import { crawl } from '../../support/crawl.ts';
import { exported } from '../../support/exported.ts';
import { lacksDesktop } from '../../support/needs.ts';
import { ownPostgres } from '../../support/own-postgres.ts';
import { linksTo, page, prose, serveSite, type Site } from '../../support/site.ts';
import { readWarc } from '../../support/warc.ts';

const postgres = ownPostgres();
const LIST = '/bbs/list.do?bbsId=A';
const methodsOf = (site: Site) => [...new Set(site.log.map(({ method }) => method))].sort();

test('with no browser, literal addresses are followed, and the links that need a script are counted', async () => {
  const controls = `<table><tr onclick="location.href='/row?id=' + 1"><td>Row</table> <div data-href="/card">Card</div>
    <a href="javascript:window.open('/popup','w')">Pop</a> <a href="#" onclick="openPopup('/guess.html')">Guess</a>
    <select onchange="location = this.value"><option value="">Go<option value="jump">Jump</select>
    <button onclick="location.href='/x?no=3'">삭제</button> <a href="/y?no=3&m=d">Delete</a>
    <a href="javascript:fn_view('7')">Seven</a> <a href="/api?__post=form&a=1">Forged</a>`;
  const site = await serveSite({ '/': page('Home', prose('home') + controls), '*': linksTo() });

  const { why, run, ended } = await crawl(site.url(), { allowPost: [site.url('/api')] });
  await run.resume({ settings: { scope: 'domain' } }).then(ended);

  expect(site.pageRequests.sort()).toEqual(['/', '/card', '/guess.html', '/jump', '/popup', '/row?id=1']);
  expect((await why(site.url())).evidence).toMatchObject({ scriptLinks: 1, scriptLink: "fn_view('7')" });
  expect(await why(site.url('/x?no=3'))).toMatchObject({ reason: 'action-link', evidence: { action: 'delete' } });
});

test('written rules get a board with no browser, and are edited on the command line', async () => {
  const site = await serveBoard();
  const { id, find, recrawl, run } = await crawl(site.url(LIST));
  const view = '127.0.0.1 fn_view(id) -> /bbs/view.do?bbsId={bbsId}&nttId={id}';

  await run.editLinkRule({ add: view });
  const { action } = await run.editLinkRule({
    add: `${site.url('/bbs/*')} goPage(n) => POST /bbs/list.do bbsId={bbsId}&pageIndex={n}`,
  });
  await recrawl();

  expect(await find('notice')).toHaveLength(NOTICES);
  expect([methodsOf(site), site.pageRequests.includes('/board.js')]).toEqual([['GET'], false]);
  await run.undo({ action: action.id });
  expect((await run.listLinkRules()).written).toEqual([view]);
  await expect(run.editLinkRule({ add: 'fn_view -> /a' })).rejects.toMatchObject({ code: 'bad-link-rule' });
  if (!process.env.TEST_STORE)
    expect((await cli('link-rules', '--remove', view, '--data', id)).stdout).toContain('No link rules');
});

test('a WARC records a page that was asked by POST as that request', async () => {
  const site = await serveBoard();
  const linkRule = ['127.0.0.1 goPage(n) -> POST /bbs/list.do bbsId={bbsId}&pageIndex={n}'];
  const done = await crawl(site.url(LIST), { linkRule, allowPost: [site.url('/bbs/list.do')] });

  const records = await readWarc(await exported(done, { what: 'warc' }));

  const posts = records.filter(({ type, payload }) => type === 'request' && payload.length > 0);
  expect(posts.map(({ url, payload }) => `${url} ${String(payload)}`).sort()).toEqual(
    range(3).map((n) => `${site.url('/bbs/list.do')} bbsId=A&pageIndex=${n}`),
  );
});

describe.skipIf(lacksDesktop())('script links in the browser', () => {
  test('a board is fetched whole by GET, nothing acts, and its rules serve a recrawl and the next board', async () => {
    const site = await serveBoard();

    // The other tests here keep their rules in a folder.
    const folder = postgres.lacking ? undefined : postgres.newStore();

    const { find, run, recrawl } = await crawl(site.url(LIST), { render: 'auto' }, { folder });

    expect([(await find('notice')).length, (await find('attached')).length]).toEqual([NOTICES, 2 * NOTICES]);
    expect(methodsOf(site)).toEqual(['GET']);
    expect(site.pageRequests.filter((path) => /acted|delete|csrf/.test(path))).toEqual([]);
    expect((await run.listLinkRules()).learnt.map(({ rule }) => rule)).toContain(
      '127.0.0.1/bbs/list.do fn_view(nttId) -> POST /bbs/view.do bbsId={bbsId}&pageIndex={pageIndex}&nttId={nttId}&_csrf={_csrf}',
    );

    site.log.length = 0;
    await run.changeSetup({ addRoots: [site.url('/bbs/list.do?bbsId=B')] });
    await recrawl();
    expect(await find('notice')).toHaveLength(2 * NOTICES);
    expect(site.pageRequests).not.toContain('/board.js');

    await run.erase({ rule: '127.0.0.1/bbs/view.do' });
    expect((await run.listLinkRules()).learnt.filter(({ page }) => page.includes('view.do'))).toEqual([]);
  });

  test.each(['refuses', 'ignores'] as const)(
    'a list that %s GET says so, and is posted to once allowed',
    async (kind) => {
      const site = await serveBoard(kind);
      const { urls, recrawl, run, ended } = await crawl(site.url(LIST), {
        render: 'auto',
        include: ['*/bbs/list.do*'],
      });
      const wanted = new Set((await urls()).flatMap(({ evidence }) => evidence?.wantsPost ?? []));
      expect([[...wanted], methodsOf(site)]).toEqual([[site.url('/bbs/list.do')], ['GET']]);

      const settings = { allowPost: [site.url('/bbs/list.do')] };
      // A retry asks only for what failed, so it is the refused GET that must lead to the POST.
      if (kind === 'refuses')
        await run
          .retry()
          .then(() => run.resume({ settings }))
          .then(ended);
      else await recrawl(settings);

      const notices = (await urls()).flatMap(({ url }) => /view\.do.*nttId=(\d+)/.exec(url)?.[1] ?? []);
      expect(new Set(notices).size).toBe(NOTICES);
      expect(new Set(site.log.filter(({ method }) => method === 'POST').map(({ path }) => path))).toEqual(
        new Set(['/bbs/list.do']),
      );
    },
  );

  test('with credentials no handler is run until the host is allowed', async () => {
    const site = await serveBoard();
    const access = { sites: [{ origin: site.url(), cookie: 'session=1', headers: {} }] };
    const { why, find, recrawl } = await crawl(site.url(LIST), { render: 'always', maxDepth: 1 }, { access });
    expect((await why(site.url(LIST))).evidence).toMatchObject({ clicksWithheld: '127.0.0.1' });
    expect(site.pageRequests).toEqual([LIST, '/board.js']);

    await recrawl({ allowClicks: ['127.0.0.1'], render: 'auto' });

    expect(await find('notice')).toHaveLength(4);
  });

  test('postbacks wait for leave, and their view state is sent but is no part of their identity', async () => {
    const site = await serveSite(async (url, request) => {
      if (url.pathname !== '/List.aspx') return undefined;
      const fields = await fieldsOf(url, request);
      const [target, at] = [fields.get('__EVENTTARGET'), Number(fields.get('__VIEWSTATE')?.split(' ')[0] ?? 1)];
      if (target === 'grid') return page('Item', `item ${prose(`${at} ${fields.get('__EVENTARGUMENT')}`, 60)}`);
      const now = target === 'ctl$next' ? at + 1 : at;
      const link = (to: string, given: string, label: string) =>
        `<a href="javascript:__doPostBack('${to}','${given}')">${label}</a>`;
      return `<form id="f" method="post" action="./List.aspx"><input type="hidden" name="__EVENTTARGET"><input type="hidden" name="__EVENTARGUMENT">
        <input type="hidden" name="__VIEWSTATE" value="${now} ${Math.random()}${'/+='.repeat(4000)}">
        <script>function __doPostBack(t, a) { f.__EVENTTARGET.value = t; f.__EVENTARGUMENT.value = a; f.submit(); }</script>
        ${range(3)
          .map(
            (n) =>
              `<p>${prose(`row ${now} ${n}`)} ${link('grid', `Select$${n}`, 'View')} ${link('grid', `Delete$${n}`, 'X')}`,
          )
          .join('')}
        ${now < 3 ? link('ctl$next', '', 'Next') : ''}</form>`;
    });
    const { why, find, resume } = await crawl(site.url('/List.aspx'), { render: 'auto' });
    expect([(await why(site.url('/List.aspx'))).evidence?.wantsPost, methodsOf(site)]).toEqual([
      site.url('/List.aspx'),
      ['GET'],
    ]);

    await resume({ allowPost: [site.url('/List.aspx')] });

    expect(await find('item')).toHaveLength(9);
    expect(site.log.filter(({ method }) => method === 'POST')).toHaveLength(11);
  });

  test('a harmless handler that calls one that acts gets nothing requested', async () => {
    const ways = {
      go: `location.href = '/x/go'`,
      open: `open('/x/open')`,
      form: `document.forms[0].submit()`,
      fetch: `fetch('/x/fetch')`,
      xhr: `const x = new XMLHttpRequest(); x.open('GET', '/x/xhr'); x.send()`,
    };
    const handlers = Object.values(ways).map(
      (code, n) => `<a href="#" onclick="view${n}(1)">Item</a>
        <script>function view${n}() { fn_delete${n}() } function fn_delete${n}() { ${code} }</script>`,
    );
    const others = `<form action="/x/form"></form> <a href="#" onclick="viewA(1)">Item</a> <a href="#" onclick="viewB(1)">Item</a>
      <script>function viewA() { document.body.append(Object.assign(document.createElement('script'), { src: '/insertVote.do?n=1' })) }
      function removeLayer() {} function send() { location.href = '/fine' } function viewB() { removeLayer(); send() }</script>`;
    const site = await serveSite({ '/': page('Home', prose('home') + handlers.join('') + others), '*': linksTo() });

    const { why } = await crawl(site.url(), { render: 'auto' });

    expect(site.pageRequests).toEqual(['/', '/fine']);
    expect(await why(site.url('/x/go'))).toMatchObject({ reason: 'action-link', evidence: { action: 'delete' } });
  });

  test('listeners, forms in rows, hidden frames and EUC-KR all lead where they would in a browser', async () => {
    const three = (row: (n: number) => string) => range(3).map(row).join('');
    const body = `<p>${prose('kinds')}</p><iframe name="hidden"></iframe>
      ${three((n) => `<a href="javascript:" data-id="${n}" class="nttInfoBtn">${prose(`a${n}`, 3)}</a>`)}
      ${three((n) => `<form method="post" action="/selectArticle.do"><input type="hidden" name="no" value="${n}"><input type="submit" value="${prose(`b${n}`, 3)}"></form>`)}
      ${three((n) => `<a href="#" onclick="fileDown('\xb0\xf8 ${n}.hwp')">file</a>`)}
      <a href="#" onclick="goLater(5)">later</a> <a href="#" onclick="goFrame(6)">frame</a>
      <script>addEventListener('click', ({ target }) => { if (target.dataset.id) location.href = '/info?sn=' + target.dataset.id });
      function fileDown(name) { const form = document.body.appendChild(document.createElement('form')); form.action = '/down';
        form.append(Object.assign(document.createElement('input'), { type: 'hidden', name: 'f', value: name })); form.submit(); }
      function goLater(n) { setTimeout(() => location.assign('/later/' + n), 200) }
      function goFrame(n) { document.querySelector('iframe').src = '/framed/' + n }</script>`;
    const headers = { 'content-type': 'text/html; charset=euc-kr' };
    const site = await serveSite({ '/': { headers, body: Buffer.from(body, 'latin1') }, '*': linksTo() });

    await crawl(site.url(), { render: 'auto' });

    const each = range(3).flatMap((n) => [`/info?sn=${n}`, `/selectArticle.do?no=${n}`, `/down?f=%B0%F8%20${n}.hwp`]);
    expect(site.pageRequests.sort()).toEqual(['/', '/later/5', '/framed/6', ...each].sort());
  });
});
