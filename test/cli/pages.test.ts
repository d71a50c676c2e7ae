import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { serveZoo } from '../table/site.ts';

test('`pages` shows, exports and acts on the rows that its filters find', async () => {
  const site = await serveZoo();
  const { id, why } = await crawl(site.url());
  const pages = (...args: string[]) => cli('pages', '--data', id, ...args);

  expect((await pages('about otters', '--sort', 'words', '--reverse', '--columns', 'title,inlinks')).stdout).toBe(
    'title    inlinks\nOtters         1\n=Stoats        2\n',
  );
  expect((await pages('--preset', 'errors', '--columns', 'url,status', '--format', 'csv')).stdout).toBe(
    `\uFEFFurl,status\r\n${site.url('/missing')},404\r\n`,
  );
  expect(await pages('--where', 'words>lots')).toMatchObject({ code: 2, stderr: expect.stringContaining('--where') });
  expect(await pages('--block')).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a filter') });

  site.routes['/missing'] = 'Here it is at last.';
  expect(await cliJson('pages', '--data', id, '--where', 'status=4xx', '--fetch-again')).toMatchObject({
    started: true,
  });
  expect(await why(site.url('/missing'))).toMatchObject({ status: 200 });
  expect(await cliJson('pages', '--data', id, '--where', 'description:repeated', '--block')).toMatchObject({
    added: 2,
  });
  expect(await why(site.url('/otter'))).toMatchObject({ state: 'blocked' });
});
