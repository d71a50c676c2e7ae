import { expect, test } from 'vitest';
import { missingNoticeOf } from '../../main/page/html/missing-notice.ts';
import { parseHtml } from '../../main/page/html/parse-html.ts';

const url = 'http://example.test/';
const parse = (html: string) => parseHtml(html, { url });
const entries = (entry: (day: number) => string): string => [5, 4, 3].map(entry).join('');

test.for([
  '<table><tr><th>등록일</th><td>2024.03.05</td></tr></table>',
  '<dl><dt>작 성 일</dt><dd>2024. 3. 5. 14:02</dd></dl>',
  '<ul><li><strong>작성일</strong>24-03-05 14:02</li><li>조회 12</li></ul>',
  '<p>작성자 : 홍길동 | 등록일자 : 2024년 3월 5일(화) | 조회수 : 7</p>',
  '<span>홍길동</span><span>게시일</span><span>2024/03/05</span><span>123</span>',
  '<span style="position:absolute;left:-9999px">작성일</span><i></i> 2024-03-05',
  '<table><tr><td><img src="d.gif" alt="등록일"></td><td>20240305</td></tr></table>',
  '<table><tr><th>작성자<th>등록일<th>조회<tr><td>홍길동<td>2024-03-05<td>12</table>',
  '<p>수정일 2024-04-01 등록일 2024-03-05</p>',
  '<p>행사 일자: 2025-01-01</p><p>날짜: 2024-03-05</p>',
  '<p>입력 2024.03.05 10:00 수정 2024.03.06 11:00</p>',
  '<h2>휴관</h2><p>작성일 2024-03-05</p><p>본문</p><p><a href="/u">홍길동님</a> 작성일 2024-05-01</p>',
  '<div class="header"><h2>휴관</h2>등록일 2024-03-05 <a href="/p">인쇄</a></div><p>본문</p>',
  '<p>Posted on March 5, 2024 by Kim</p>',
  '<p>Posted by <a href="/kim">Kim Lee</a> on Tuesday, 5 March 2024</p>',
  '<div><b>Posted:</b> Mar. 5th, 2024</div>',
  '<p>This entry was posted in News on March 5, 2024.</p>',
  '<html lang="en-US"><p>Date posted: 03/05/2024</p>',
  '<html lang="en-GB"><p>Due date: 01/01/2025</p><p>Published 05/03/2024</p>',
  '<p>Starts <time datetime="2025-01-01">soon</time></p><p>Date: 2024-03-05</p>',
  '<p>Last updated: 5 Mar 2024</p>',
])('the date is read from %s', (html) => {
  expect(parse(html).date).toBe('2024-03-05');
});

test.for([
  `<table><tr><th>번호<th>제목<th>등록일${entries((day) => `<tr><td>${day}<td><a href="/${day}">휴관 안내</a><td>2024-03-0${day}`)}</table>`,
  `<ul>${entries((day) => `<li><a href="/${day}">휴관 안내</a><p>등록일 2024-03-0${day}</p>`)}</ul>`,
  '<p>본문</p><footer>등록일 2024-03-05</footer>',
  '<p>접수기간 2024-03-05 ~ 2024-03-09</p><p>마감 일자 2024-03-09</p>',
  '<p>The law was published 5 March 2024.</p>',
  '<p>Posted 03/05/2024</p>',
  '<p>등록일 2024-02-31</p>',
])('no date is read from %s', (html) => {
  expect(parse(html).date).toBeNull();
});

test.for([
  '<h1><a href="/">Town</a></h1><h3>Road works</h3>',
  '<table><tr><th>제목</th><td>Road works</td><th>작성자</th><td>Kim</td></tr></table>',
  '<p><b>Subject:</b> Road works</p>',
  '<div class="board_view"><p class="view_tit">Road works</p></div>',
  '<h2 id="bo_v_title"><span class="bo_v_tit">Road works</span></h2>',
  '<article><h2><a href="/self">Road works</a></h2></article>',
  '<meta property="og:title" content="Road works">',
])('a heading is read from %s', (html) => {
  expect(parse(html).headings).toContain('Road works');
});

const noticeOf = (html: string) => missingNoticeOf(parse(html), { html, url, xhtml: false });

test.for([
  '<title>404 Not Found | Town</title>',
  '<h1>404</h1>',
  '<h1>Oops! That page can’t be found.</h1>',
  '<p>Sorry, the page you are looking for could not be found.</p>',
  '<p>The requested URL /a/b was not found on this server.</p>',
  '<p>This post has been deleted by its author.</p>',
  '<p>This article does not exist or has been removed.</p>',
  "<p>We couldn't find that page.</p>",
  '<p>요청하신 페이지를 찾을 수 없습니다.</p>',
  '<p>존재하지 않는 게시물입니다.</p>',
  '<p>삭제되었거나 존재하지 않는 글입니다.</p>',
  '<p>해당 게시글이 존재하지 않거나 삭제되었습니다.</p>',
  '<p>해당 게시물이 없습니다.</p>',
  '<script>alert("글이 존재하지 않습니다.\\n\\n글이 삭제되었거나 이동된 경우입니다.");history.back()</script>',
  `<body onload="alert('삭제된 게시물입니다.');location.href='/list'">`,
])('%s says that the page is missing', async (html) => {
  expect(await noticeOf(html)).toBe('text');
});

test.for([
  '<h1>How to fix "Page not found"</h1><p>If you see Page not found, call us.</p>',
  '<p>The missing dog was not found.</p>',
  "<p>'페이지를 찾을 수 없습니다' 오류가 나오면 새로 고침하세요.</p>",
  '<p>삭제된 댓글입니다.</p><p>게시물이 없습니다.</p><p>삭제된 게시물은 복구할 수 없습니다.</p>',
  '<table><tr><td>404<td><a href="/404">Post</a></table>',
  '<script>function check() { alert("삭제된 게시물입니다."); }</script>',
  '<script>alert("로그인이 필요합니다.");location.href="/login"</script>',
  `<h1>Page not found</h1><p>${'A long article on errors. '.repeat(60)}</p>`,
])('%s does not', async (html) => {
  expect(await noticeOf(html)).toBeUndefined();
});

test('a page that is nothing but an alert is a notice, whatever it says', async () => {
  expect(await noticeOf('<script>alert("잘못된 접근입니다.");history.go(-1);</script>')).toBe('alert');
});

test.for([
  ['outage', '<p>Briefly unavailable for scheduled maintenance. Check back in a minute.</p>'],
  ['outage', '<h1>Site under maintenance</h1>'],
  ['outage', '<p>We’re currently performing some maintenance, and will be back at noon.</p>'],
  ['outage', '<h1>Error establishing a database connection</h1>'],
  ['outage', '<p>보다 나은 서비스를 위해 시스템 점검 중입니다.</p>'],
  ['outage', '<title>홈페이지 점검 안내</title>'],
  [undefined, '<h1>Boiler maintenance</h1><p>The lift is under maintenance.</p>'],
  [undefined, '<h1>소방 시설 점검 결과</h1>'],
] as const)('%s is what %s tells of', async ([notice, html]) => {
  expect(await noticeOf(html)).toBe(notice);
});
