import { expect, test } from 'vitest';
import { hrefsOf, parse, read } from '../tasks.ts';

const srcdoc = (html: string) =>
  `<iframe srcdoc="${html.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}">no</iframe>`;
const shadow = (html: string) => `<x-card><template shadowrootmode="open">${html}</template></x-card>`;
const textsOf = (html: string, options = {}) =>
  parse(html, options)
    .runs.filter(({ chrome, hidden }) => !chrome && !hidden)
    .map(({ text }) => text);

test('pages and documents in embed and object are links, and films and drawings are not', () => {
  const page = parse(`<embed src="/a.pdf#page=2"><object data="/b"></object><embed type="text/html" src="/c.x">
    <embed src="/film.swf?v=1"><object data="/logo.svg"></object><object type="image/png" data="/chart"></object>`);

  expect(hrefsOf(page)).toEqual(['http://x.org/a.pdf', 'http://x.org/b', 'http://x.org/c.x']);
});

test.each([srcdoc, shadow, (html: string) => srcdoc(shadow(srcdoc(html)))])(
  'an inner tree (%#) gives its text, links and assets, and leaves the head and styles of the page alone',
  async (wrap) => {
    const head = `<title>Inner</title><base href="/other/"><meta name=robots content=none><style>p{display:none}</style>`;
    const html = `<p>before</p>${wrap(`${head}<div><a href="in?a&amp;b">otter</a><img src=i.png>`)}<p>after</p>`;

    expect(textsOf(html)).toEqual(['before', 'otter', 'after']);
    expect(await read(html, 'text/html', { assets: true })).toMatchObject({
      title: '',
      directives: { noindex: false },
      links: [{ href: 'http://x.org/a/in?a&b' }],
      assets: [{ href: 'http://x.org/a/i.png' }],
    });
  },
);

test('a plain template stays unread, with a shadow root in it too', () => {
  expect(
    textsOf(`<template>${shadow('one')}${srcdoc('two')}</template>${shadow('<template>three</template>')}`),
  ).toEqual([]);
});

test("a frame's main is not the page's, and a content selector counts past a frame", () => {
  const html = `${srcdoc('<main>framed</main>')}<p id=own>own</p>`;

  expect(textsOf(html)).toEqual(['framed', 'own']);
  expect(textsOf(html, { contentSelector: '#own' })).toEqual(['own']);
});
