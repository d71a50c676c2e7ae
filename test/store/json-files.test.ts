// The JSON files as people leave them after editing.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Service } from '../../shared/commands.ts';
import { restoreLibrary } from '../released/fixtures.ts';
import { openService, startCrawl } from '../support/crawl.ts';
import { serveSite } from '../support/site.ts';

const writes: Record<string, (service: Service, crawl: string) => Promise<unknown>> = {
  'crawl.json': (service, crawl) => service.block({ crawl, rule: '*/knots/*' }),
  'access.json': (service, crawl) => service.changeSetup({ crawl, access: { proxy: 'http://proxy.test:1' } }),
  'blacklist.json': (service, crawl) => service.block({ crawl, rule: '*/knots/*', reach: 'all' }),
  'library.json': (service, crawl) => service.forgetCrawl({ crawl }),
  'preferences.json': (service) => service.setPreferences({ theme: 'light' }),
};

function openFile(name: string) {
  const { library, crawl } = restoreLibrary('finished');
  const { service } = openService({ library });
  const file = join(/^(crawl|access)\./.test(name) ? crawl : library, name);
  return { file, text: readFileSync(file, 'utf8'), write: () => writes[name]!(service, crawl) };
}

async function refusalOf({ file, write }: ReturnType<typeof openFile>, content: string | Buffer) {
  writeFileSync(file, content);
  const error = await write().then(
    () => expect.unreachable(`${content} was taken`),
    (error: Error) => error,
  );
  expect(error).toMatchObject({ code: 'file-damaged', facts: { file } });
  expect(readFileSync(file).equals(Buffer.from(content))).toBe(true);
  return error.message;
}

test.each(Object.keys(writes))('any misspelt key of %s is named, and the file is left as it is', async (name) => {
  const opened = openFile(name);
  const keys = [...opened.text.matchAll(/(?<=")(?!version)[a-zA-Z]+(?=":)/g)];

  expect(keys.length).toBeGreaterThan(1);
  for (const { 0: key, index } of keys) {
    const text = `${opened.text.slice(0, index)}x${opened.text.slice(index)}`;
    expect(await refusalOf(opened, text)).toContain(`${key}"`);
  }
});

test('a near miss, a repeated key and a missing comma are told apart', async () => {
  const opened = openFile('crawl.json');
  const edited = (from: string, to: string) => refusalOf(opened, opened.text.replace(from, to));

  expect(await edited('"blacklist"', '"blackList"')).toContain('unknown key "blackList", perhaps for "blacklist"');
  expect(await edited('"perHost"', '"per-host"')).toContain('"settings.per-host", perhaps for "perHost"');
  expect(await edited('"name"', '"blacklist": ["/a/"], "name"')).toContain('"blacklist" is there twice');
  expect(await edited('1,', '1')).toContain('line 3 is not valid JSON');
});

test('a mistake beside a password does not show the password', async () => {
  expect(await refusalOf(openFile('access.json'), '{"version":1,"proxy":hush}')).not.toContain('hush');
});

test('a file saved as CP949 is refused, and one with a byte order mark is read', async () => {
  const opened = openFile('crawl.json');
  const [head, tail] = opened.text.split('Harbour', 1).flatMap((start) => [start, opened.text.slice(start.length)]);
  const cp949 = Buffer.concat([Buffer.from(head!), Buffer.from('c7d7b1b8', 'hex'), Buffer.from(tail!)]);

  expect(await refusalOf(opened, cp949)).toContain('line 3 is not UTF-8');
  for (const encoding of ['utf8', 'utf16le'] as const) {
    writeFileSync(opened.file, `\uFEFF${head}항구${tail}`, encoding);
    await opened.write();
    expect(JSON.parse(readFileSync(opened.file, 'utf8')).name).toBe('항구Harbour');
  }
});

test('a file that is spoilt while its crawl runs is not written over either', async () => {
  const site = await serveSite(() => null);
  const { id, run, events } = await startCrawl(site.url(), {}, { folder: undefined });
  const file = join(id, 'crawl.json');
  const spoilt = readFileSync(file, 'utf8').replace('"blacklist": []', '"blackList": ["/mine/"]');
  writeFileSync(file, spoilt);
  await expect.poll(() => events.some(({ type }) => type === 'problem')).toBe(true);

  await expect(run.block({ rule: '/other/' })).rejects.toMatchObject({ code: 'file-damaged' });

  expect(readFileSync(file, 'utf8')).toBe(spoilt);
  await site.close();
});
