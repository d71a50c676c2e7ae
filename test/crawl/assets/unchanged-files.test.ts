import { expect, test } from 'vitest';
import { pdfOf } from '../../page/tasks.ts';
import { crawl } from '../../support/crawl.ts';
import { page, prose, serveSite } from '../../support/site.ts';

const FILES: Record<string, [type: string, body: string]> = {
  '/notes.txt': ['text/plain', prose('notes')],
  '/paper.pdf': ['application/pdf', pdfOf([[700, prose('paper', 8)]])],
  '/data.xml': ['application/xml', '<birds><bird>dunlin</bird></birds>'],
  '/data.json': ['application/json', '{}'],
  '/table.csv': ['text/csv', 'bird,count\ndunlin,3'],
  '/style.css': ['text/css', 'p { margin: 0 }'],
};

test('a recrawl that saves assets downloads no unchanged file again', async () => {
  const sent: string[] = [];
  const site = await serveSite(({ pathname }, { headers }) => {
    const [type, body] = FILES[pathname] ?? [];
    if (!type) return page('Files', prose('files'), ...Object.keys(FILES));
    if (headers['if-none-match']) return { status: 304 };
    sent.push(pathname);
    return { headers: { 'content-type': type, etag: '"1"' }, body };
  });
  const { recrawl } = await crawl(site.url(), { assets: 'save' });

  await recrawl();

  expect(sent.sort()).toEqual(Object.keys(FILES).sort());
});
