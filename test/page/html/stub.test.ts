import { expect, test } from 'vitest';
import { parseBody } from '../../../main/page/formats/parse-body.ts';
import { prose } from '../../support/site.ts';
import { hrefsOf, taskOf } from '../tasks.ts';

const TO = 'http://y.org/';
const script = (code: string) => `<script>${code}</script>`;

async function pageOf(html: string, headers: [string, string][] = []) {
  const parsed = await parseBody(taskOf(html, 'text/html', { headers }));
  if (parsed.kind !== 'page') throw new Error('It is no page.');
  return parsed.page;
}

test.each([
  script(`location = '${TO}'`),
  script(`<!--\nwindow.top.location.href = "${TO}";\n//-->`),
  script(`var host = 'y.org'; document.location.replace(location.protocol + '//' + host + \`/\`)`),
  script(`setTimeout("location.assign('${TO}')", 3000)`),
  script(`window.onload = () => setTimeout(go, 500); function go() { self.location = '${TO}' }`),
  script(`$(function () { location.href = '${TO}' })`),
  `<body onload="javascript:go('${TO}')">${script('function go(to) { location.href = to }')}We have moved.`,
  `<frameset rows="100%,*"><frame src="${TO}"><frame src="blank.html"></frameset>`,
  `<frameset rows="0, *"><frame src="blank.html"><frame src="${TO}"><noframes>No frames</noframes></frameset>`,
  `<iframe src="${TO}" style="width: 100%; height: 100%"></iframe>`,
])('%s leads on', async (html) => {
  const page = await pageOf(html);

  expect(page.forward?.href).toBe(TO);
  expect(hrefsOf(page)).toContain(TO);
});

test.each([
  script(`if (navigator.language === 'ko') location = '${TO}'`),
  script(`(function () { if (window.fetch) return; location = '${TO}' })()`),
  `<noscript><iframe src="${TO}"></iframe></noscript><div id=app></div>`,
  `<iframe src="${TO}" width="560"></iframe>`,
  `<a href="/about">About</a><iframe src="${TO}"></iframe>`,
  `<frameset cols="20%,*"><frame src="menu.html"><frame src="${TO}"></frameset>`,
])('%s is only a link', async (html) => {
  const page = await pageOf(html);

  expect(page.forward).toBeUndefined();
  expect(hrefsOf(page)).toContain(TO);
});

test.each([
  script(`function logOut() { location = '${TO}' } button.onclick = logOut`),
  script(`addEventListener('click', () => (location = '${TO}'))`),
  script(`// location = '${TO}'\nvar help = "location = '${TO}'"`),
  script(`location = '${TO}' + token()`),
  script(`place.location = '${TO}'; location = 'javascript:go()'`),
  script(`setTimeout(() => (location = '${TO}'), 1800000)`),
  script(`function f() { f(); f() } f(); var s = 'setTimeout(s); setTimeout(s)'; setTimeout(s); location.x`),
  script(`var a = '${TO}'; ${'a = a + a;'.repeat(60)} location = a`),
  script(`location = '${TO}' }`),
  ...['(', '!', 'a => ', 'a + '].map((opening) => script(`location = ${opening.repeat(10_000)}`)),
  script(`location = /${'('.repeat(50_000)}/`),
  `<p>${prose('long', 200)}</p>${script(`location = '${TO}'`)}`,
])('a script that waits, computes, or is too large (%#) leads nowhere', async (html) => {
  expect(await pageOf(html)).toMatchObject({ links: [] });
});

test.each<[string, string | null, boolean]>([
  ['<meta http-equiv=refresh content=0>', null, true],
  ['<meta http-equiv=refresh content="1; url=page">', null, true],
  ['Wait', '2', true],
  [script('location.href = location.href'), null, true],
  [script('if (navigator.cookieEnabled) window.location.reload(true)'), null, true],
  ['<meta http-equiv=refresh content=300>', null, false],
  [`<meta http-equiv=refresh content=5>${prose('scores', 200)}`, '5', false],
])('%s with the Refresh header %s reloads: %s', async (html, refresh, reloads) => {
  expect((await pageOf(html, refresh ? [['refresh', refresh]] : [])).reloads ?? false).toBe(reloads);
});

test('a cookie is taken if its name and value are written out', async () => {
  const code = `document.cookie = 'seen=1; expires=' + later() + '; path=/'; document.cookie = 'proof=' + solve()`;

  expect((await pageOf(script(code))).cookies).toEqual(['seen=1; path=/']);
});
