import { get } from 'node:http';
import { expect, test } from 'vitest';
import { cli, cliJson, startCli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, serveSite } from '../support/site.ts';

async function serveCrawl() {
  const site = await serveSite({ '/': linksTo('/tides'), '/tides': page('Tides', 'The moon pulls the sea.') });
  const { id } = await crawl(site.url());
  const { output } = startCli(['serve', '--data', id]);
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('\n');
  const address = new URL(output.stdout.trim());
  const token = address.searchParams.get('token')!;
  const command = (
    name: string,
    body: unknown,
    headers: Record<string, string> = { authorization: `Bearer ${token}` },
  ) =>
    fetch(`${address.origin}/api/${name}`, {
      method: 'POST',
      headers,
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  return { site, id, address, token, command };
}

test('search is open, and gives what the command line gives', async () => {
  const { id, address } = await serveCrawl();

  const answer = await (await fetch(`${address.origin}/api/search?q=moon`)).json();

  expect(answer.total).toBe(1);
  expect(answer).toEqual(await cliJson('search', 'moon', '--data', id));
  expect(
    await (
      await fetch(`${address.origin}/search`, { method: 'POST', body: new URLSearchParams({ q: 'moon' }) })
    ).text(),
  ).toContain('Tides');
});

test('the interface, commands and events need the token', async () => {
  const { site, address, token, command } = await serveCrawl();

  expect((await fetch(address)).status).toBe(200);
  for (const path of ['/', '/?token=wrong', '/api/status', '/api/events'])
    expect((await fetch(address.origin + path)).status).toBe(401);
  expect((await command('block', { rule: '*' }, {})).status).toBe(401);

  const events = (await fetch(`${address.origin}/api/events?token=${token}`)).body!.getReader();
  await events.read();
  expect(await (await command('block', { rule: site.url('/tides') })).json()).toMatchObject({
    ok: true,
    value: { indexed: 1 },
  });
  expect(Buffer.from((await events.read()).value!).toString()).toContain('"type":"changed"');
  await events.cancel();
});

test('a foreign Host or Origin is turned away, token or not', async () => {
  const { address, token, command } = await serveCrawl();

  const rebound = await new Promise((resolve) =>
    get(`${address.origin}/api/search?q=moon`, { headers: { host: 'rebound.test' } }, (response) =>
      resolve(response.resume().statusCode),
    ),
  );

  expect(rebound).toBe(403);
  expect(
    (await command('status', {}, { authorization: `Bearer ${token}`, origin: 'http://elsewhere.test' })).status,
  ).toBe(403);
});

test('bad requests get a status and a sentence', async () => {
  const { id, address, command } = await serveCrawl();

  const answers = await Promise.all([command('block', '{'), command('block', {}), command('constructor', {})]);

  expect(answers.map(({ status }) => status)).toEqual([400, 400, 404]);
  expect(await answers[1]!.json()).toMatchObject({
    ok: false,
    problem: { message: expect.stringMatching(/^rule is not valid/) },
  });
  expect((await fetch(`${address.origin}/search`, { method: 'POST', body: `q=${'a'.repeat(100_000)}` })).status).toBe(
    413,
  );
  expect(await cli('serve', '--port', address.port, '--data', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already in use'),
  });
});
