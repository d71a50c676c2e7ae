import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startDemoSite } from '../../main/demo/demo-site.ts';

async function start(port?: number) {
  const site = await startDemoSite(port);
  onTestFinished(site.close);
  return site;
}

function request(address: string, headers = {}) {
  const { host, port, pathname, search } = new URL(address);
  return new Promise<{ status?: number; etag?: string; body: string }>((resolve, reject) => {
    get({ host: '127.0.0.1', port, path: pathname + search, headers: { host, ...headers }, agent: false }, (response) =>
      text(response).then((body) => resolve({ status: response.statusCode, etag: response.headers.etag, body })),
    ).on('error', reject);
  });
}

const linksOf = (body: string, base: string) =>
  [...body.matchAll(/href="(.*?)"/g)].map(([, href]) => new URL(href!.replaceAll('&amp;', '&'), base));

test('outside its traps it has some hundreds of pages, and only the links meant to be are broken', async () => {
  const { roots } = await start(0);
  const endless = /^\/(calendar\/(?!2026)|files\/.)/;
  const seen = new Set(roots);
  const titles = new Set<string>();
  const broken: string[] = [];

  for (let level = roots; level.length > 0;) {
    const next: string[] = [];
    const visit = async (address: string) => {
      const { status, body } = await request(address);
      if (status === 404) broken.push(new URL(address).pathname);
      if (status === 200) titles.add(/<title>(.*)<\/title>/.exec(body)![1]!);
      for (const { origin, pathname } of linksOf(body, address)) {
        if (!roots.includes(`${origin}/`) || endless.test(pathname) || seen.has(origin + pathname)) continue;
        seen.add(origin + pathname);
        next.push(origin + pathname);
      }
    };
    await Promise.all(level.map(visit));
    level = next;
  }

  expect(titles.size).toBeGreaterThan(270);
  expect(broken.sort()).toEqual(['/articles/gopher', '/guestbook', '/wiki/telnet']);
});

test('started again on its port, it is the same site, session tokens included', async () => {
  const first = await startDemoSite(0);
  const before = await request(`http://knots.test:${first.port}/bowline?visit=1`);
  await first.close();

  const { port } = await start(first.port);

  expect(before.body).toContain('?visit=');
  expect(await request(`http://knots.test:${port}/bowline?visit=1`, { 'if-none-match': before.etag })).toMatchObject({
    status: 304,
    body: '',
  });
});

test('two can run at once, but a port that was asked for is never swapped for another', async () => {
  const [one, two] = [await start(), await start()];

  expect(one.port).not.toBe(two.port);
  await expect(startDemoSite(one.port)).rejects.toMatchObject({ code: 'port-in-use' });
});
