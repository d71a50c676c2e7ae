import { expect, test } from 'vitest';
import { MAX_LINKS, MAX_TOTAL_ANCHOR_CHARS, MAX_TOTAL_LINK_CHARS } from '../../main/page/limits.ts';
import { hrefsOf, parse, read } from './tasks.ts';

test('each target is listed once, with its distinct anchor texts, and the page itself is not', () => {
  const { links } = parse(`
    <nav><a href="b#1" rel="NoFollow">Bee</a> <a href="c" rel="ugc nofollow">Sea</a></nav>
    <a href="./b?utm_source=x">The <b>second</b><img alt="picture">letter</a> <a href="b#2"> Bee </a>
    <a href="b" style="font-size:0">cheap pills</a> <a href="#top">up</a> <a href="">here</a> <a href="page">me</a>`);

  expect(links).toMatchObject([
    { href: 'http://x.org/a/b', text: 'Bee\nThe second picture letter', nofollow: false, chrome: false },
    { href: 'http://x.org/a/c', text: 'Sea', nofollow: true, chrome: true },
  ]);
});

test.each([
  ['<a href=1></a><base target=_top><base href="../b/"><base href="/c/"><a href="#x">', ['/b/1', '/b/']],
  ['<base href="javascript:;"><A HREF=1 href=2>', ['/a/1']],
  ['<a href="?a=1&copy=2&amp;b=3">', ['/a/page?a=1&copy=2&b=3']],
  ['<link rel="Next" href=2><link rel=alternate hreflang=ko href=ko><link rel=stylesheet href=s>', ['/a/2', '/a/ko']],
  ['<template><a href=1></a><td></template><textarea><a href=2></textarea><noscript><a href=3>', ['/a/3']],
  ['<svg><a xlink:href=1 /><style/></svg><a href=2>', ['/a/1', '/a/2']],
  ['<form action=1><button formaction=2></form><img src=3>', []],
])('%s links to %j', (html, paths) => {
  expect(hrefsOf(parse(html))).toEqual(paths.map((path) => `http://x.org${path}`));
});

test('an unclosed link ends where the next begins', () => {
  expect(parse('<a href=1><b>one <a href=2>two</a> after').links.map((link) => link.text)).toEqual(['one', 'two']);
});

test.each([
  ['0;url=n', 'n'],
  [" 5 ; URL = 'n' x", 'n'],
  ['0.5,n', 'n'],
  ["0 url='n", 'n'],
  ['0; urls', 'urls'],
  ['30', null],
  ['30; url=', null],
  ['30; url=page', null],
  ['0; url=javascript:go()', null],
])('a refresh of %j leads to %s', (content, name) => {
  const page = parse(`<META HTTP-EQUIV=Refresh CONTENT="${content}">`);
  const targets = name ? [`http://x.org/a/${name}`] : [];
  expect([page.refresh?.href, hrefsOf(page)]).toEqual([targets[0], targets]);
});

test('a refresh meant for browsers without scripts is a link, but the page has not moved', () => {
  const page = parse('<noscript><meta http-equiv=refresh content="0;url=/plain"></noscript>');
  expect([page.refresh, hrefsOf(page)]).toEqual([null, ['http://x.org/plain']]);
});

test('a canonical address is reported but not followed, and only if it is HTTP', () => {
  expect(parse('<link rel=canonical href=b>')).toMatchObject({ canonical: { key: 'http://x.org/a/b' }, links: [] });
  expect(parse('<link rel=canonical href="file:///b">').canonical).toBeNull();
});

test('the Link and Refresh headers are read as their elements are', async () => {
  const result = await read('<a href=/2 rel=nofollow>two</a>', 'text/html', {
    headers: [
      ['link', '</s.css>; rel=preload; title="a, b", </one,1>; rel="canonical", </2>; rel=next'],
      ['link', '</ko>; hreflang=ko; rel=alternate'],
      ['refresh', Buffer.from('0; url=/가').toString('latin1')],
    ],
  });

  expect(result).toMatchObject({
    canonical: { href: 'http://x.org/one,1' },
    refresh: { href: 'http://x.org/%EA%B0%80' },
  });
  expect(hrefsOf(result)).toEqual(['http://x.org/2', 'http://x.org/ko', 'http://x.org/%EA%B0%80']);
  expect(result.links[0]).toMatchObject({ text: 'two', nofollow: false });
});

test('media are listed once each, by their real source', () => {
  const { media } = parse(`<img src=1.png><img src=./1.png><img src="data:," data-src=2.png>
    <img srcset="3.png 2x, 4.png 3x"><video><source src=5.mp4></video>`);
  expect(media).toEqual(['1.png', '2.png', '3.png', '5.mp4'].map((name) => `http://x.org/a/${name}`));
});

const anchors = (count: number, write: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => write(n)).join('');

test('links stop at their limits', () => {
  const many = anchors(MAX_LINKS + 5, (n) => `<a href=${n}>`);
  expect(parse(many).links).toHaveLength(MAX_LINKS);
  expect(parse(`<base href="/${'x'.repeat(4000)}/">${many}`).links.length).toBeLessThan(MAX_TOTAL_LINK_CHARS / 4000);
  const [link] = parse(anchors(1000, (n) => `<a href=b>text ${n}</a>`)).links;
  expect(link!.text.length).toBeLessThanOrEqual(MAX_TOTAL_ANCHOR_CHARS);
});
