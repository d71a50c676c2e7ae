import { expect, test } from 'vitest';
import { writers } from '../page/documents/files.ts';
import { pdfOf } from '../page/tasks.ts';
import { crawl } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { linksTo, prose, serveSite } from '../support/site.ts';
import { readWarc } from '../support/warc.ts';

test('a document that is replaced is told by the sentence that differs', async () => {
  const kinds = ['pdf', 'docx', 'hwp'];
  const site = await serveSite({ '/': linksTo(...kinds.map((kind) => `/notice.${kind}`)) });
  async function publish(day: number) {
    for (const kind of kinds) {
      const lines = [`${prose(kind, 8)}.`, `Apply by ${day} March.`, `${prose(`${kind} end`, 8)}.`];
      const body = kind === 'pdf' ? pdfOf(lines.map((line, at) => [700 - 60 * at, line])) : await writers[kind]!(lines);
      site.routes[`/notice.${kind}`] = { body, headers: { 'content-type': 'application/octet-stream' } };
    }
  }
  await publish(5);
  const { run, recrawl } = await crawl(site.url());
  await publish(12);

  await recrawl();

  expect((await run.listChanges()).changes).toMatchObject(
    kinds.map(() => ({
      change: 'changed',
      added: [expect.stringContaining('Apply by 12 March.')],
      removed: [expect.stringContaining('Apply by 5 March.')],
    })),
  );
});

test('bodies that are stored as deltas come back byte for byte, whatever is deleted around them', async () => {
  const edition = (word: string) =>
    Buffer.concat([
      Buffer.from(`<title>Tides</title>\r\n<p>${prose('tides', 600)} ${word} 밀물</p>`),
      Buffer.of(0xff, 0, 7),
    ]);
  const site = await serveSite({ '/': linksTo('/tides', '/mirror') });
  const publish = (tides: string, mirror: string) =>
    Object.assign(site.routes, { '/tides': { body: edition(tides) }, '/mirror': { body: edition(mirror) } });
  publish('first', 'other');
  const done = await crawl(site.url());
  // The two share bodies at different times, so one's deltas rest on the other's bodies.
  for (const [tides, mirror] of [
    ['second', 'first'],
    ['third', 'last'],
    ['first', 'last'],
    ['fourth', 'last'],
  ] as const) {
    publish(tides, mirror);
    await done.recrawl();
  }
  async function expectKept(path: string, words: string[]) {
    const url = site.url(path);
    const records = await readWarc(await exported(done, { what: 'warc' }));
    const payloads = records.filter(({ type }) => type === 'response').map(({ payload }) => payload.toString('hex'));
    for (const word of words) expect(payloads).toContain(edition(word).toString('hex'));
    const versions = await done.run.listVersions({ url });
    const copies = await Promise.all(versions.toReversed().map(({ fetch }) => done.run.cachedCopy({ url, fetch })));
    expect(copies.map(({ html }) => words.find((word) => html.includes(` ${word} `)))).toEqual(words);
  }

  await expectKept('/tides', ['first', 'second', 'third', 'first', 'fourth']);
  await done.recrawl({ keepVersions: 3 });
  await expectKept('/mirror', ['other', 'first', 'last']);
  await done.run.erase({ rule: site.url('/tides') });
  await expectKept('/mirror', ['other', 'first', 'last']);
  expect(await done.find('last')).toEqual([site.url('/mirror')]);
});
