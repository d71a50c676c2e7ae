import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHtml } from '../../../main/page/html/parse-html.ts';
import { actionOfRequest } from '../../../main/page/script/acting.ts';
import { callText } from '../../../main/page/script/controls.ts';
import { readHandler } from '../../../main/page/script/handler.ts';

const ORIGIN = 'http://example.org';
const read = (html: string, scripts?: 'browser') => parseHtml(html, { url: `${ORIGIN}/`, scripts });
const followed = (html: string) =>
  read(html).links.flatMap(({ href, action }) => (action ? [] : href.slice(ORIGIN.length)));
const calls = (html: string) => read(html, 'browser').scripts!.links.map(({ call }) => callText(call));
const link = (code: string, label = 'Some words') => `<a href="#" onclick="${code}">${label}</a>`;

test.each([
  [link(`document.location = &quot;/a&quot;; return false`), ['/a']],
  [link(`if (ok) top.location.replace('/a?b=' + 2); else window.open('/c', '_blank')`), ['/a?b=2', '/c']],
  [link(`this.classList.remove('on'); location.href='\\/a'`), ['/a']],
  [`<a href="JavaScript:void(window.open('/a%20b'))">x</a>`, ['/a%20b']],
  [`<input type="button" value="목록" onclick="location.href='list.do'">`, ['/list.do']],
  [`<map><area href="#" onclick="location='/a'"></map><img onclick="location='/b'">`, ['/a', '/b']],
  [`<a href="javascript:file_download('./download.php?no=0', '공고.hwp')">공고.hwp</a>`, ['/download.php?no=0']],
  [`<select onchange="location.href='/c?n='+this.value"><option value="">-<option value="2">b</select>`, ['/c?n=2']],
  [
    `<select onchange="MM_jumpMenu('parent',this,0)"><option value="a.html">a<option value="ko">b</select>`,
    ['/a.html'],
  ],
  [link(`location.href='/view?id=' + id`), []],
  [link(`ga('send', 'pageview', '/virtual'); $.post('/hit'); xhr.open('GET', '/data')`), []],
  [`<div data-url="9f3a" data-link="true"></div><div class="fb-like" data-href="/a"></div><img data-url="/a.png">`, []],
  [link(`if (confirm('정말 삭제하시겠습니까?')) location.href='/x?no=1'`), []],
  [`<a href="/x.php?no=1&t=2" onclick="del(this.href); return false">삭제</a>`, []],
  [link(`if (confirm('Are you sure?')) location.href='/x?no=1'`), []],
  [link(`if (confirm('구매 사이트로 이동하시겠습니까?')) location.href='/shop'`), ['/shop']],
  [`<a href="/x?no=1" onclick="return confirm('정말 삭제하시겠습니까?')"><img alt=""></a>`, []],
  [`<a href="/x" onclick="return confirm('You are leaving this site.')">Partner</a>`, ['/x']],
  [`<a href="#" title="Delete" onclick="location.href='/x?no=1'">×</a>`, []],
  [`<a href="/doc?p=77">DELETE</a><a href="/del.php?p=7">DELETE</a><a href="/b?p=7&m=d">DELETE</a>`, ['/doc?p=77']],
  [`<a href="/d?p=1">Create</a><a href="/d?p=2">Delete</a><a href="/d?p=3">Drop</a>`, ['/d?p=1', '/d?p=2', '/d?p=3']],
  [`<a href="/d?act=1">View</a><a href="/d?act=2">Delete</a><a href="/d?act=3">Print</a>`, ['/d?act=1', '/d?act=3']],
  [`<a href="/m?id=1">Home</a><a href="/m?id=2">Log out</a><a href="/m?id=3">News</a>`, ['/m?id=1', '/m?id=3']],
  [
    `<a href="/products/buy-guide">How to buy</a><a href="/v?no=1">투표 결과</a><a href="/w?no=2">삭제 안내</a>`,
    ['/products/buy-guide', '/v?no=1', '/w?no=2'],
  ],
  [`<a href="/wiki?title=Delete">Delete</a><a href="/list?by=2">Order</a>`, ['/wiki?title=Delete', '/list?by=2']],
])('with no browser, %s leads to %j', (html, paths) => {
  expect(followed(html)).toEqual(paths);
});

test.each([
  [link(`javascript:fn_egov_inqire_notice('615', 'BBS_1');return false;`), `fn_egov_inqire_notice('615', 'BBS_1')`],
  [`<a href="?pageIndex=2" onclick="fn_egov_link_page(2); return false;">2</a>`, `fn_egov_link_page('2')`],
  [`<table><tr onclick="historyView(this)" data-seq="7"><td>Row</table>`, `historyView('7')`],
  [`<a data-id="7" class="nttInfoBtn on">공지</a>`, `a.nttInfoBtn('7')`],
  [link(`goPage(2, 'update_date')`, '2'), `goPage('2', 'update_date')`],
  ...['수강신청', '물품구매', '개인정보 삭제 요청 안내', 'Vote totals for May'].map((title) => [
    link('fn_view(7)', title),
    `fn_view('7')`,
  ]),
])('%s is a script link', (html, call) => {
  expect(calls(html)).toEqual([call]);
});

test('a post whose title is a command is told from a command by the rows around it', () => {
  const rows = [1, 2].map((id) => link(`fn_view(${id}, 'v')`, `공원 정비 공사 안내 ${id}`)).join('');
  const added = (html: string) => calls(rows + html).slice(2);

  expect(added(link(`fn_view(3, 'v')`, '회원 탈퇴'))).toEqual([`fn_view('3', 'v')`]);
  expect(added(link(`fn_view(2, 'd')`, '삭제') + link(`fn_view(3, 'v')`, '로그아웃'))).toEqual([]);
  expect(added(link(`fn_view(3, 'v')`, '삭제') + link(`fn_view(4, 'v')`, '삭제'))).toEqual([]);
});

test('controls that act, or that only change the page, are no script links', () => {
  const labels = [
    '삭제',
    '글 삭제',
    '로그아웃',
    '바로 구매',
    '추천 12',
    '신청하기',
    'Log out',
    'Delete this post',
    'Buy now',
    'Vote',
    'Save',
  ];
  const handlers = [
    'fnDelete(7)',
    'del_post(7)',
    'doLogout(1)',
    'addCart(7)',
    'fn_vote(7)',
    `go('delete', 7)`,
    `__doPostBack('c$btnBuy','1')`,
  ];
  const others = ['window.print()', 'toggleMenu(1)', 'history.go(-1)', `gtag('event', 1)`];
  const html = [
    ...labels.map((label) => link('fn_view(7)', label)),
    ...[...handlers, ...others].map((code) => link(code)),
    '<a href="#" class="btn_del" onclick="fn(7)"><img alt=""></a><button onclick="fn(7)">Do it</button>',
    '<form action="/follow"><input type="hidden" name="id" value="7"><input type="submit" value="Go"></form>',
  ];

  expect(html.filter((one) => calls(one).length > 0)).toEqual([]);
});

test('an address that a script leads to is judged by its program and its commands', () => {
  const acts =
    '/bbs/insertScrap.do /updateHit.do?id=1 /b.php?mode=del /api/posts/7/recommend /order.do?item=1 /gql?query=mutation%7Ba%7D';
  const shows =
    '/products/buy-guide?lang=ko /selectVoteList.do /purchase.do?mode=view /blog/how-to-delete-files?page=2 /order/guide.html /cmm/FileDown.do?f=delete.hwp';
  const isAction = (path: string) => actionOfRequest(ORIGIN + path) !== undefined;

  expect([acts.split(' ').filter((path) => !isAction(path)), shows.split(' ').filter(isAction)]).toEqual([[], []]);
});

test('a page says that it loads content only if it has both a place for it and a script', () => {
  const script = '<script src="/a.js"></script>';
  const loads = (html: string) => read(`<main><p>Text</p>${html}</main>`).signals?.loadsContent === true;
  const places = [
    '<ul class="comment-list"> </ul>',
    '<table><tbody></tbody></table>',
    '<p>댓글을 불러오는 중…</p>',
    '<button>더보기</button>',
  ];
  const others = [
    '<div class="clearfix"></div>',
    '<div id="search-results"></div>',
    '<nav><ul id="list"></ul></nav>',
    '<p>Loading docks open at six, and close when the last van has left.</p>',
  ];

  expect([
    places.filter((html) => !loads(html + script) || loads(html)),
    others.filter((html) => loads(html + script)),
  ]).toEqual([[], []]);
});

test('any string that a handler assigns to the location is read back', () => {
  const text = fc
    .string({ unit: fc.constantFrom(...`a1/'"\\§+;() *한`), minLength: 1 })
    .filter((one) => one.trim() !== '');
  fc.assert(
    fc.property(text, text, (other, target) => {
      const code = `note(${JSON.stringify(other)}, 7); location.href = ${JSON.stringify(target)}`;
      expect(readHandler(code).targets).toEqual([target]);
    }),
    { seed: 18 },
  );
});
