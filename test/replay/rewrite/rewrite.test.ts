import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rewriteCss } from '../../../main/replay/rewrite/css.ts';
import { baseOf, rewriteHtml } from '../../../main/replay/rewrite/html.ts';
import type { Rewrite } from '../../../main/replay/rewrite/reference.ts';

const marked: Rewrite = ({ href, role }) => `${role}/${href}`;

test.each([
  [`<A HREF=a class=b>x</A>`, `<A href="link/a" class=b>x</A>`],
  [`<a href=' a?b&amp;c ' href=d>`, `<a href="link/a?b&amp;c" >`],
  [`<img src=a srcset="w_1,h_2/b 1x,c, d 2x">`, `<img src="asset/a" srcset="asset/w_1,h_2/b 1x,asset/c, asset/d 2x">`],
  [`<p style='background:url("a")'>`, `<p style="background:url(&quot;asset/a&quot;)">`],
  [`<style>@import 'a';b{c:url(d)}</style>`, `<style>@import "asset/a";b{c:url(asset/d)}</style>`],
  [`<meta http-equiv=Refresh content="3;URL='a'">`, `<meta http-equiv=Refresh content="3; url=refresh/a">`],
  [
    `<link rel=canonical href=a><link rel=icon href=b>`,
    `<link rel=canonical href="hint/a"><link rel=icon href="asset/b">`,
  ],
  [`<iframe srcdoc="<img src=a>"></iframe>`, `<iframe srcdoc="&lt;img src=&quot;asset/a&quot;>"></iframe>`],
  [`<svg><style/><use href="a#b"/></svg>`, `<svg><style/><use href="asset/a#b"/></svg>`],
  [`<base href=a><form action=b>`, `<base href="base/a"><form action="form/b">`],
])('%s is rewritten', (html, expected) => {
  expect(rewriteHtml(html, marked)).toBe(expected);
});

test('what only looks like an address stays', () => {
  const html = `<!-- <a href=a> --><script>"<a href=a>"</script><textarea><a href=a></textarea>
    <a href="#top"><img src="data:,a"><style>@namespace url(a);b{content:"url(a)";fill:url(#c)}</style>`;
  expect(rewriteHtml(html, marked)).toBe(html);
});

test('tags can be changed, removed and added to', () => {
  const edited = rewriteHtml(`<head><script src=a>b</script ><link defer integrity=c rel=icon href=d>`, marked, {
    onTag(tag) {
      if (tag.name === 'head') tag.insert('after', '<meta>');
      if (tag.name === 'script') tag.remove();
      if (tag.name === 'link') for (const name of ['integrity', 'defer']) tag.set(name, null);
      if (tag.name === 'link') tag.set('id', 'e');
    },
  });
  expect(edited).toBe(`<head><meta><link id="e"   rel=icon href="asset/d">`);
});

test('the first base with an address counts', () => {
  expect(baseOf('<base target=a><base href="../b/"><base href=c>', 'http://a.test/x/y/')).toBe('http://a.test/x/b/');
});

test('any markup stays as it is where no address changes', () => {
  const pieces = ['<a', '<style', '</style', '<svg', ' href', ' style', '=', '"', "'", '>', '/', 'url(', ')', 'x', '&'];
  const markup = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(''));
  fc.assert(fc.property(markup, (html) => rewriteHtml(html, ({ href }) => href) === html));
});

test('no new address can break out of its place', () => {
  const address = fc.string({ unit: fc.constantFrom(...`"'<>&\\() a`, '</style>') }).map((text) => `a${text}a`);
  fc.assert(
    fc.property(address, (href) => {
      const page = load(rewriteHtml('<style>a{b:url(x);c:url("x")}</style><a href=x></a>', () => href));
      const found: string[] = [];
      rewriteCss(page('style').text(), (reference) => void found.push(reference.href));
      expect([page('a').attr('href'), ...found]).toEqual([href, href, href]);
    }),
  );
});
