import { describe, expect, test } from 'vitest';
import { clusterOn, webOf } from '../cluster/cluster.ts';
import { lacksDesktop } from '../support/needs.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { PASSWORD } from '../support/postgres.ts';
import { prose } from '../support/site.ts';
import {
  button,
  confirmBlock,
  E2E_OPTIONS,
  eventually,
  field,
  inspect,
  openWindow,
  phase,
  resultTitles,
  searchFor,
} from './operator.ts';

const postgres = ownPostgres();

describe.skipIf(lacksDesktop() || postgres.lacking)('a crawl in PostgreSQL', E2E_OPTIONS, () => {
  test('is connected to, watched, paused, searched, blocked and joined from the window', async () => {
    const web = await webOf({ hosts: 6, pages: 2000 });
    const cluster = clusterOn(postgres);
    cluster.start('crawl', ...web.roots, ...web.options, '--delay', '1000');
    await cluster.exists();
    cluster.worker('seoul-2');
    const { page, service } = await openWindow();

    await button(page, 'Connect to a cluster…').click();
    const form = page.getByRole('dialog');
    await field(form, 'Address').fill(cluster.store.replace(`:${PASSWORD}`, ''));
    await field(form, 'Password').fill('wrong');
    await button(form, 'Connect').click();
    await form.getByText(/password .* is wrong/).waitFor();
    await field(form, 'Password').fill(PASSWORD);
    await button(form, 'Connect').click();

    const workers = page.getByRole('region', { name: 'Workers' });
    await workers
      .getByRole('row')
      .filter({ hasText: 'seoul-2' })
      .getByText(/site\d\.test/)
      .waitFor();
    await button(workers, 'Work here too').click();
    await eventually(async () => Object.values(await cluster.leases())).toEqual([2, 2, 2]);
    await button(workers, 'Stop working here').click();
    await eventually(async () => Object.keys(await cluster.leases())).toHaveLength(2);

    await button(page, 'Pause').click();
    await phase(page, 'Paused');
    await searchFor(page, `"${prose(web.url(0), 3)}"`);
    await eventually(() => resultTitles(page)).toHaveLength(1);
    await button(await inspect(page, web.url(0)), /^Block/).click();
    await confirmBlock(page, { takesRoot: true });
    await eventually(cluster.indexed).not.toContain(web.url(0));
    await page.keyboard.press('Escape');
    await button(page, 'Undo').click();
    await eventually(cluster.indexed).toContain(web.url(0));

    expect(JSON.stringify([await service.getPreferences({}), await page.content()])).not.toContain(PASSWORD);
  });
});
