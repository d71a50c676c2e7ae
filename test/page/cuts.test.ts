import { expect, test } from 'vitest';
import { fileVerdict, withParseEvidence } from '../../main/crawl/commit/verdicts.ts';
import type { FetchResponse } from '../../main/crawl/fetch/types.ts';
import { MAX_LINKS, MAX_TEXT_CHARS } from '../../main/page/limits.ts';
import { LinkList } from '../../main/page/links.ts';
import { readBody } from '../../main/service/reading/read-body.ts';
import { urlNotes } from '../../shared/text/url-notes.ts';

/** What `why` would add to the state of a URL with this body. */
async function notesOn(type: string, text: string) {
  const headers: [string, string][] = [['content-type', type]];
  const task = { agent: 'Crawldeck', ignoreDirectives: false, contentSelector: null, sitemap: false };
  const read = await readBody({
    ...task,
    url: `http://site.test/${'folder/'.repeat(570)}`,
    headers,
    body: Buffer.from(text),
  });
  const { evidence = null } =
    read.kind === 'page'
      ? withParseEvidence({ state: 'indexed' }, read)
      : fileVerdict({ headers } as FetchResponse, read);
  return urlNotes({ evidence, revisit: null }, 'cli');
}

/** Under that long address, these reach the limit on all links' characters together. */
const many = (entry: (n: number) => string) => Array.from({ length: 9000 }, (_, n) => entry(n)).join('');

test.for([
  ['text/html', many((n) => `<a href="${n}">go</a>`), /more links .* first 8\d{3} were/],
  ['application/xml', `<urlset>${many((n) => `<url><loc>${n}</loc></url>`)}</urlset>`, /more links/],
  ['text/html', `<p>${'walrus '.repeat(MAX_TEXT_CHARS / 7 + 9)}`, /more text .* first 4,194,304 characters/],
  ['text/plain', 'walrus '.repeat(MAX_TEXT_CHARS / 7 + 9), /more text/],
] as const)('a body of %s that is cut at a limit says so', async ([type, text, sentence]) => {
  expect(await notesOn(type, text)).toEqual([expect.stringMatching(sentence)]);
});

test('a page within the limits has no note', async () => {
  expect(await notesOn('text/html', '<p>walrus <a href="a">go</a>')).toEqual([]);
});

test('a list that is just full is not cut, until a link that it lacks is dropped', () => {
  const list = new LinkList('http://site.test/');
  for (let n = 0; n < MAX_LINKS; n++) list.addHref(`/${n}`);

  list.addHref('http://site.test/7');
  expect(list.cut).toBeUndefined();
  list.addHref('/another');
  expect(list.cut).toEqual({ linksCut: MAX_LINKS });
});
