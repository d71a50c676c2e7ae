import { describe, expect, test } from 'vitest';
import { NOTICES, serveBoard } from '../support/boards.ts';
import { lacksDesktop } from '../support/needs.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { clusterOn, SLOW } from './cluster.ts';

const postgres = ownPostgres();

describe.skipIf(postgres.lacking || lacksDesktop())('link rules in a cluster', SLOW, () => {
  test('a worker that takes over a host uses the rules that another has learnt', async () => {
    const [site, cluster] = [await serveBoard(), clusterOn(postgres)];
    const only = ['--include', '*/bbs/list.do*', '--delay', '0', '--quiet'];
    await cluster.run('crawl', site.url('/bbs/list.do?bbsId=A'), '--render', 'auto', '--max-pages', '1', ...only);
    const viewRule = async () => /^.*fn_view.*\n.*/m.exec((await cluster.run('link-rules')).stdout)?.[0];
    const learnt = await viewRule();
    expect(learnt).toContain('learnt from 4 calls');

    await cluster.run('resume', '--max-pages', '100', '--quiet');

    const rows = await cluster.query(`SELECT FROM urls WHERE key LIKE '%view.do%'`);
    expect(rows).toHaveLength(NOTICES);
    // Had the browser pressed these links again, the rule would name a later page.
    expect(await viewRule()).toBe(learnt);
  });
});
