import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, serveSite } from '../support/site.ts';
import { button, DELAY_LABEL, E2E_OPTIONS, eventually, field, goTo, openWindow, phase } from './operator.ts';

const csv = (name: string, ...rows: string[]) => ({
  name,
  mimeType: 'text/csv',
  buffer: iconv.encode(rows.join('\r\n'), 'windows-1252'),
});

describe.skipIf(lacksDesktop())('lists in the window', E2E_OPTIONS, () => {
  test('the form shows what it read, says why it cannot start, and asks before a root is blocked', async () => {
    const other = await serveSite({});
    const moved = { status: 301, headers: { location: other.url() } };
    const site = await serveSite({ '/robots.txt': { status: 404 }, '/moved': moved, '*': linksTo() });
    const { page, service } = await openWindow();
    await goTo(page, 'New crawl');
    const form = page.getByRole('dialog');
    const roots = field(form, 'Start from');
    await form.getByText('Enter a URL to start from.').waitFor();

    await roots.fill(site.url('/moved'));
    await roots.press('Enter');
    expect(await roots.inputValue()).toBe(`${site.url('/moved')}\n`);

    const picker = form.locator('input[type=file]').first();
    await picker.setInputFiles(
      csv('firms.csv', 'Company,Website URL,LinkedIn page', `A,${site.url('/')}größe,${site.url('/no')}`, 'B,,'),
    );
    await picker.setInputFiles(csv('moves.csv', 'Old URL,New URL', `${site.url('/old')},${site.url('/new')}`));
    const firms = form.getByRole('region', { name: 'firms.csv' });
    const moves = form.getByRole('region', { name: 'moves.csv' });
    await firms.getByText('It was read as Windows-1252').waitFor();
    await firms.getByText('nothing in that column').waitFor();
    await form.getByText('Choose the column to read in moves.csv.').waitFor();
    await field(firms, 'Encoding').selectOption('windows-1251');
    await firms.getByText('/grцЯe').waitFor();
    await field(firms, 'Encoding').selectOption('windows-1252');
    await field(moves, 'Column').selectOption('2 (New URL)');

    await form.getByText('Advanced', { exact: true }).click();
    await field(form, DELAY_LABEL).fill('5 ms');
    await form.getByText(`Correct “${DELAY_LABEL}” under Advanced.`).waitFor();
    await roots.press('Control+Enter');
    await field(form, DELAY_LABEL).fill('0');
    await button(form, 'Add credentials').click();
    await field(form, 'Site').fill(new URL(site.url()).host);
    await field(form, 'Cookie').fill('Cookie: sid=7');
    await field(form, 'Blacklist').fill('* /new');
    await button(form, 'Start crawling').click();
    await form.getByText('which the crawl starts from').waitFor();
    expect(await service.listCrawls({})).toEqual([]);
    await button(form, 'Start anyway').click();

    await phase(page, 'Finished');
    expect(site.pageRequests.map(decodeURI).toSorted()).toEqual(['/größe', '/moved']);
    expect(site.log.at(-1)!.headers.cookie).toBe('sid=7');
    await page.getByText(`are not sent to ${new URL(other.url()).origin}`).waitFor();

    const crawl = (await service.listCrawls({}))[0]!.id;
    const rules = async () => (await service.listRules({ crawl })).blacklist.map(({ rule }) => rule);
    await goTo(page, 'Blacklist');
    await button(page, 'Import').click();
    await field(form, 'Rules').fill('127.0.0.1 track.test\n*');
    await button(form, 'Import').click();
    await form.getByText('blocks every URL of every site').waitFor();
    expect(await rules()).toEqual(['/new']);
    await button(form, 'Block anyway').click();
    await eventually(rules).toEqual(['/new', 'track.test', '*']);
  });
});
