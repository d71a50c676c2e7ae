import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { OpenFiles } from '../../main/import/read/byte-source.ts';
import { bytesOf } from '../../main/import/read/cursor.ts';
import { warcRecordsIn } from '../../main/import/read/warc-records.ts';
import { prose } from '../support/site.ts';
import { noise } from '../support/zip.ts';
import { fileOf, record, SITE } from './archives.ts';

const bodies = [300, 0, 2000, 150_000, 40, 900, 70_000, 500].map((bytes, n) =>
  bytes > 10_000 ? noise(bytes, n) : Buffer.from(prose(String(n), 400).slice(0, bytes)),
);
const plain = bodies.map((body, n) => record('resource', `/${n}`, body, { 'WARC-Record-ID': `<urn:test:${n}>` }));
const layouts = { plain, 'gzipped by record': plain.map((one) => gzipSync(one)) };

/** The numbers of the records that are read, each checked by reading it again from its place. */
async function read(bytes: Buffer) {
  const files = new OpenFiles(new AbortController().signal);
  const [whole, faults]: [number[], { fault: string; url?: string }[]] = [[], []];
  for await (const item of warcRecordsIn(files, files.open(fileOf(bytes)))) {
    if ('fault' in item) faults.push(item);
    else {
      const again: Buffer[] = [];
      for await (const part of bytesOf(files.source(item.block.source), item.block)) again.push(part);
      whole.push(bodies.findIndex((body) => body.equals(Buffer.concat(again))));
    }
  }
  files.close();
  return { whole, faults };
}

const all = bodies.map((_, n) => n);

test('every way of packing gives every record', async () => {
  const whole = Buffer.concat(plain);
  const blocks = Array.from({ length: Math.ceil(whole.length / 5000) }, (_, n) =>
    gzipSync(whole.subarray(n * 5000, (n + 1) * 5000)),
  );
  const padded = [...layouts['gzipped by record'], Buffer.alloc(3000)];
  for (const parts of [...Object.values(layouts), [gzipSync(whole)], blocks, padded])
    expect(await read(Buffer.concat(parts))).toEqual({ whole: all, faults: [] });
});

test.each(Object.entries(layouts))(
  'in a file that is %s, damage costs only its own record, and is named',
  async (_, records) => {
    const place = fc.double({ min: 0, max: 0.999, noNaN: true }).map((share) => Math.max(share, 0.3));
    const harm = fc.constantFrom('overwrite', 'drop', 'insert', 'cut');
    const property = fc.asyncProperty(fc.constantFrom(0, 2, 3, 5, 6, 7), place, harm, async (victim, share, kind) => {
      const good = records[victim]!;
      // Within the block, which is all that a plain file has a digest of.
      const at = Math.floor(250 + (good.length - 290) * share) % (good.length - 40);
      const rest = {
        overwrite: [noise(20), good.subarray(at + 20)],
        drop: [good.subarray(at + 20)],
        insert: [noise(20), good.subarray(at)],
        cut: [],
      }[kind];

      const { whole, faults } = await read(Buffer.concat(records.toSpliced(victim, 1, good.subarray(0, at), ...rest)));

      expect(whole).toEqual(all.filter((n) => n !== victim));
      expect(faults).toHaveLength(1);
    });
    await fc.assert(property, { seed: 19, numRuns: 50 });
  },
);

test('a file that is cut gives the records before the cut, and names the one that it ends in', async () => {
  const unfinished = (parts: Buffer[]) => Buffer.concat(parts).subarray(0, -30_000);
  for (const parts of [...Object.values(layouts), [gzipSync(Buffer.concat(plain))]])
    expect(await read(unfinished(parts))).toMatchObject({
      whole: all.slice(0, 6),
      faults: [{ fault: 'cut', url: `${SITE}/6` }],
    });
});

test('a gzipped file whose first bytes are lost gives the other records', async () => {
  const { whole, faults } = await read(Buffer.concat(layouts['gzipped by record']).fill(0xff, 0, 16));

  expect([whole, faults.length]).toEqual([all.slice(1), 1]);
});
