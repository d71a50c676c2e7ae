import { join } from 'node:path';
import { expect, test } from 'vitest';
import { board, townSite } from '../support/board.ts';
import { cli, cliJson, startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, prose, serveSite } from '../support/site.ts';

test('a schedule is set, a search is saved, and a quick recrawl reports its new match', async () => {
  const notices = board('notices', { posts: 12 });
  const site = await serveSite(townSite(notices));
  const data = ['--data', join(scratchFolder(), 'crawl')];
  await cli('crawl', site.url(), '--delay', '0', ...data);

  const schedule = await cliJson('schedule', '--at', '7:30', '--days', 'fri-mon', '--quick', ...data);
  expect(schedule).toMatchObject({
    recrawlAt: { days: ['mon', 'fri', 'sat', 'sun'], time: '07:30' },
    recrawlQuick: true,
  });
  expect(await cli('schedule', '--at', '25:00', ...data)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('HH:MM'),
  });

  await cli('save-search', 'tender', ...data);
  notices.posts = 13;
  notices.replaced.set(13, page('Paving tender', prose('paving')));
  const { newMatches } = await cliJson('recrawl', '--quick', ...data);
  const matches = [{ url: site.url(notices.postPath(13)), title: 'Paving tender' }];
  expect(newMatches).toMatchObject([{ query: 'tender', total: 1, matches }]);
  expect((await cli('saved-searches', ...data)).stdout).toContain('tender: 1 new match\n  Paving tender');
});

test('changes lists the finds of a quick recrawl, a removed post and its return, each under its subject', async () => {
  const notices = board('notices', { posts: 22, echoesPage: true });
  const site = await serveSite(townSite(notices));
  const data = ['--data', join(scratchFolder(), 'crawl')];
  await cli('crawl', site.url(), '--delay', '0', ...data);
  async function newsOf(...flags: string[]): Promise<string[]> {
    await cli('recrawl', ...flags, ...data);
    const { changes } = await cliJson('changes', ...data);
    return changes.map(({ change, title }: Record<string, string>) => `${change} ${title}`).sort();
  }

  notices.replaced.set(20, '<script>alert("삭제된 게시물입니다.");history.back();</script>');
  expect(await newsOf()).toEqual([`gone ${notices.subject(20)}`]);
  notices.replaced.clear();
  expect(await newsOf()).toEqual([`new ${notices.subject(20)}`]);
  notices.posts = 25;
  expect(await newsOf('--quick')).toEqual([23, 24, 25].map((id) => `new ${notices.subject(id)}`).sort());
});

test('serve catches up with a schedule, and its end does not turn the schedule off', async () => {
  const site = await serveSite({ '/': linksTo() });
  const data = ['--data', join(scratchFolder(), 'crawl')];
  await cli('crawl', site.url(), '--delay', '0', ...data);
  await cli('schedule', '--every', '0.0001', ...data);
  site.routes['/'] = () => null;
  site.log.length = 0;

  const serve = startCli(['serve', ...data]);
  await expect.poll(() => site.pageRequests, { timeout: 60_000 }).toEqual(['/']);
  serve.child.kill('SIGTERM');
  await serve.done;

  const summary = await cliJson('schedule', ...data);
  expect(summary).toMatchObject({ status: { phase: 'stopped' }, nextRecrawlAt: expect.any(Number) });
});
