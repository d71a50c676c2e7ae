import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { FindingKind, Report } from '../../shared/report.ts';
import { purposes } from '../../shared/settings.ts';
import { cli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { serveFaultySite } from '../support/faulty-site.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, prose, redirectTo, serveSite } from '../support/site.ts';

const findings = ({ sections }: Report, wanted: FindingKind) => sections.find(({ kind }) => kind === wanted)!.findings;
const listed = ({ sections }: Report) =>
  Object.fromEntries(sections.map(({ kind, findings }) => [kind, findings.map(({ url }) => url).sort()]));

test('an audit lists the planted faults and no others, with the pages and anchor text that hold them', async () => {
  const { site, other, planted } = await serveFaultySite();

  const report = await (await crawl(site.url(), purposes.audit)).run.report();

  expect(listed(report)).toEqual(planted);
  const related = (kind: FindingKind, path: string) =>
    findings(report, kind)
      .find(({ url }) => url === site.url(path))!
      .related.map(({ url, text }) => `${new URL(url).pathname} ${text}`.trim());
  expect(related('broken-links', '/missing')).toEqual(['/ Tide tables', '/about 물때표']);
  expect(related('broken-links', '/missing-too')).toEqual(['/ link']);
  expect(related('broken-assets', '/lost.png')).toEqual(['/about Our boat']);
  expect(related('broken-assets', '/lost-tile.png')).toEqual(['/site.css']);
  expect(related('redirect-chains', '/chain')).toEqual(['/chain-2', '/landing']);
  expect([related('copies', '/twin-a'), related('repeated-titles', '/same-a')]).toEqual([['/twin-b'], ['/same-b']]);
  expect(other.pageRequests).not.toContain('/never-asked');
});

test('after a recrawl it says what is new, changed and gone, and drops what was mended either way', async () => {
  const site = await serveSite({
    '/': page('Home', prose('home'), '/still', '/goes', '/unlinked', '/restored'),
    '/still': linksTo(),
    '/goes': linksTo(),
  });
  const done = await crawl(site.url());
  site.routes['/'] = page('Home', prose('news'), '/still', '/goes', '/new', '/restored');
  site.routes['/new'] = site.routes['/restored'] = linksTo();
  delete site.routes['/goes'];
  await done.recrawl({ checkLinks: true });

  const report = await done.run.report();

  const changes = findings(report, 'changes').map(({ url, facts }) => `${new URL(url).pathname} ${facts.change}`);
  expect(changes.sort()).toEqual(['/ changed', '/goes gone', '/new new', '/restored new']);
  expect(listed(report)['broken-links']).toEqual([site.url('/goes')]);
});

test('a redirect that is still broken has not changed', async () => {
  const site = await serveSite({
    '/': linksTo('/there', '/nowhere'),
    '/there': redirectTo('/back'),
    '/back': redirectTo('/there'),
    '/nowhere': redirectTo('http://['),
  });
  const done = await crawl(site.url());
  await done.recrawl({ checkLinks: true });

  expect(listed(await done.run.report())).toMatchObject({
    'broken-links': [site.url('/back'), site.url('/nowhere')],
    changes: [],
  });
});

test('a broken link on every page is counted whole, and groups are cut to the limit', async () => {
  const paths = Array.from({ length: 230 }, (_, n) => `/${prose(`${n}`, 1)}`);
  const site = await serveSite({
    '/': linksTo(...paths),
    ...Object.fromEntries(paths.map((path) => [path, page('One title', prose(path), '/missing')])),
  });

  const report = await (await crawl(site.url())).run.report({ relatedLimit: 3 });

  const sizes = (kind: FindingKind) => findings(report, kind).map((one) => [one.related.length, one.relatedTotal]);
  expect([sizes('broken-links'), sizes('repeated-titles')]).toEqual([[[3, 230]], [[3, 229]]]);
});

test('a link to a host that is gone is broken, and leaves nothing in the queue', async () => {
  const unwell = await serveSite(() => ({ status: 500 }));
  const site = await serveSite({ '/': linksTo('http://gone.test/a', 'http://gone.test/b.zip', unwell.url('/c')) });

  const { run, status } = await crawl(
    site.url(),
    { ...purposes.audit, retries: 1 },
    { options: { resolver: async () => [] } },
  );

  expect(status).toMatchObject({ ending: 'complete', parkedHosts: 0 });
  expect(listed(await run.report())).toMatchObject({
    'broken-links': ['http://gone.test/a'],
    'broken-assets': ['http://gone.test/b.zip'],
    'unchecked-links': [unwell.url('/c')],
  });
});

test('a page in the place of an image is a broken asset, not a copy', async () => {
  const site = await serveSite(() => page('App', `${prose('app')}<img src="/logo.png">`));

  const report = await (await crawl(site.url(), { assets: 'check' })).run.report();

  expect(listed(report)).toMatchObject({ 'broken-assets': [site.url('/logo.png')], copies: [] });
});

test('a section is paged, and its total stays whole', async () => {
  const site = await serveSite({ '/': linksTo('/a', '/b', '/c') });
  const { run } = await crawl(site.url());

  const { sections } = await run.report({ kind: 'broken-links', offset: 1, limit: 1 });

  expect(sections[0]).toMatchObject({ total: 3, findings: [{ url: site.url('/b') }] });
});

test('--fail-on passes a sound site, and fails on a broken link and on a crawl that a budget cut short', async () => {
  const site = await serveSite({ '/': linksTo('/a'), '/a': linksTo('/b'), '/b': linksTo() });
  const check = (...more: string[]) =>
    cli(
      'crawl',
      site.url(),
      '--delay',
      '0',
      '--fail-on',
      'broken-links',
      '--data',
      join(scratchFolder(), 'c'),
      ...more,
    );

  expect(await check()).toMatchObject({ code: 0, stderr: expect.stringContaining('0 held, 0 left unfetched') });
  for (const budget of ['--max-pages=2', '--max-depth=1'])
    expect(await check(budget)).toMatchObject({ code: 3, stderr: expect.stringContaining('cut short with 1 URL') });
  delete site.routes['/b'];
  const { code, stdout, stderr } = await check('--json');
  expect([code, JSON.parse(stdout).phase]).toEqual([3, 'finished']);
  expect(stderr).toContain(`found on ${site.url('/a')} "link"`);
  expect((await check('--fail-on', 'typos')).code).toBe(2);
});
