import { gzipSync } from 'node:zlib';
import { prose } from '../../test/support/site.ts';
import { noise } from '../../test/support/zip.ts';

const IMAGES_PER_PAGE = 9;
const IMAGE_BYTES = 11_500;
const LINKS_PER_PAGE = 10;
const START = Date.UTC(2020, 0, 1);

function response(number: number, path: string, type: string, body: Buffer) {
  const block = Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\nContent-Type: ${type}\r\n\r\n`), body]);
  const head = [
    'WARC/1.0',
    'WARC-Type: response',
    `WARC-Record-ID: <urn:bench:${number}>`,
    `WARC-Date: ${new Date(START + number * 1000).toISOString()}`,
    `WARC-Target-URI: http://gallery.test${path}`,
    `Content-Length: ${block.length}`,
  ];
  const record = Buffer.concat([Buffer.from(`${head.join('\r\n')}\r\n\r\n`), block, Buffer.from('\r\n\r\n')]);
  return gzipSync(record, { level: type === 'text/html' ? 1 : 0 });
}

/** A WARC of a little over `size` bytes: a tree of pages, each with its own text and small images that do not compress. */
export function manyRecords(size: number) {
  const pages = Math.ceil(size / (IMAGES_PER_PAGE * IMAGE_BYTES));
  const pixels = noise(IMAGE_BYTES);
  const pathOf = (page: number) => (page === 0 ? '/' : `/album/${page}`);
  function* records() {
    for (let page = 0, number = 0; page < pages; page++) {
      const children = Array.from({ length: LINKS_PER_PAGE }, (_, n) => page * LINKS_PER_PAGE + n + 1).filter(
        (child) => child < pages,
      );
      const images = Array.from({ length: IMAGES_PER_PAGE }, (_, n) => `/photos/${page}-${n}.jpg`);
      // A vocabulary of a few thousand words, as a real site has.
      const words = Array.from({ length: 60 }, (_, n) => prose(String((page * 7919 + n * n * (page + 31)) % 2003), 5));
      const links = children.map((child) => `<a href="${pathOf(child)}">${prose(`title ${child}`, 2)}</a>`);
      const html = `<title>${prose(`title ${page}`, 2)}</title><p>${words.join(' ')}</p>${links.join(' ')}${images.map((path) => `<img src="${path}">`).join('')}`;
      yield response(number++, pathOf(page), 'text/html', Buffer.from(html));
      for (const path of images)
        yield response(number++, path, 'image/jpeg', Buffer.concat([Buffer.from(path), pixels]));
    }
  }
  return { count: pages * (1 + IMAGES_PER_PAGE), bytes: records() };
}
