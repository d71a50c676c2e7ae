import { expect, onTestFinished, test } from 'vitest';
import { startDemoSite } from '../../main/demo/demo-site.ts';
import { lacksDesktop } from '../support/needs.ts';
import { button, E2E_OPTIONS, eventually, field, goTo, openWindow, phase } from './operator.ts';

test.skipIf(lacksDesktop())(
  "the demo's board is crawled whole, and its rules are shown and edited",
  E2E_OPTIONS,
  async () => {
    const demo = await startDemoSite(0);
    onTestFinished(demo.close);
    const { page, service } = await openWindow();
    const settings = { ...demo.settings, delay: 0, render: 'auto' as const, include: ['*/bbs/*', '*/cmm/*'] };
    const { id: crawl } = await service.createCrawl({
      roots: [`http://baekgwa.test:${demo.port}/bbs/list.do`],
      settings,
    });
    await eventually(async () => (await service.status({ crawl })).phase).toBe('finished');
    // Three lists, fourteen notices and eight attachments.
    expect((await service.status({ crawl })).counts.indexed).toBe(25);
    expect((await service.search({ crawl, query: '짱뚱어' })).results).toMatchObject([
      { url: expect.stringContaining('FILE_104') },
    ]);
    await page.reload();
    await page.getByText(`baekgwa.test:${demo.port}`, { exact: true }).click();
    await phase(page, 'Finished');

    await goTo(page, 'Settings');
    const panel = page.getByRole('region', { name: 'Script links' });
    await button(panel, 'Edit the rule for fn_view(nttId)').waitFor();
    await button(panel, 'Edit the rule for fn_view(nttId)').click();
    await field(page, 'Leads to').fill('/bbs/view.do?nttId={nttId');
    await button(page, 'Save').click();
    await page.getByText('its braces do not pair up').waitFor();
    await field(page, 'Leads to').fill('/bbs/view.do?nttId={nttId}');
    await button(page, 'Save').click();

    await panel.getByText('Written').waitFor();
    expect((await service.listLinkRules({ crawl })).written).toEqual([
      'baekgwa.test/bbs/list.do fn_view(nttId) -> /bbs/view.do?nttId={nttId}',
    ]);
  },
);
