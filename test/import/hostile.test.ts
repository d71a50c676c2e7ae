import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import yazl from 'yazl';
import { OpenFiles } from '../../main/import/read/byte-source.ts';
import { UnpackLimit } from '../../main/import/read/unpack-limit.ts';
import { warcRecordsIn } from '../../main/import/read/warc-records.ts';
import { openService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { page, prose } from '../support/site.ts';
import { fileOf, record, response } from './archives.ts';

const home = response('/', page('Home', prose('home')));

function zipOf(name: string) {
  const zip = new yazl.ZipFile();
  zip.addBuffer(home, name);
  zip.end();
  return buffer(zip.outputStream);
}

async function refusalOf(bytes: Buffer) {
  const folder = join(scratchFolder(), 'crawl');
  const importing = openService().service.importArchives({ files: [fileOf(bytes, 'a.wacz')], folder });
  const error = await importing.catch((error: unknown) => error);
  expect(existsSync(folder)).toBe(false);
  return error;
}

test.each(['../../../data.warc', '/archive/data.warc', '..\\..\\data.warc'])(
  'a ZIP that names %s is refused',
  async (path) => {
    // yazl will not write such a name.
    const harmless = 'x'.repeat(path.length);
    const bytes = Buffer.from((await zipOf(harmless)).toString('latin1').replaceAll(harmless, path), 'latin1');

    expect(await refusalOf(bytes)).toMatchObject({ code: 'archive-path', facts: { path: path.replaceAll('\\', '/') } });
  },
);

test('a ZIP that states a huge size is refused before it is unpacked', async () => {
  const bytes = await zipOf('archive/data.warc');
  bytes.writeUInt32LE(3 * 2 ** 30, bytes.lastIndexOf('PK\x01\x02') + 24);

  expect(await refusalOf(bytes)).toMatchObject({ code: 'archive-bomb' });
});

const blank = record('resource', '/blank', Buffer.alloc(2 ** 20), { 'WARC-Block-Digest': undefined });

test.each([
  ['by record', () => Array<Buffer>(8).fill(gzipSync(blank))],
  ['whole', () => [gzipSync(Buffer.concat(Array<Buffer>(8).fill(blank)))]],
])('a WARC that is gzipped %s is read no further than the limit', async (_, parts) => {
  const files = new OpenFiles(new AbortController().signal, new UnpackLimit(2 * 2 ** 20));
  const read: unknown[] = [];
  const reading = async () => {
    for await (const item of warcRecordsIn(files, files.open(fileOf(parts())))) read.push(item);
  };

  await expect(reading().finally(() => files.close())).rejects.toMatchObject({ code: 'archive-bomb' });
  expect(read.length).toBeLessThan(3);
});
