import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Report } from '../../shared/report.ts';
import { purposes, type SettingsChange } from '../../shared/settings.ts';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { prose, serveSite } from '../support/site.ts';
import { article, FAULTS, plantedSite } from './planted-site.ts';

const postgres = ownPostgres();
const ALL = Object.keys(FAULTS);
const SEED = Number(process.env.SEED ?? 1994);
/** `slow-pages` depends on how busy the machine is. */
const IGNORED_KINDS = ['changes', 'slow-pages'];
const OUTSIDE = { rule: 'elsewhere.test' };

async function servePlanted(answersAll = false) {
  const site = await serveSite({});
  const origin = site.url('');
  return {
    origin,
    plant(faults: string[], seed = SEED) {
      const planted = plantedSite(origin, faults, seed, answersAll);
      for (const path of Object.keys(site.routes)) Reflect.deleteProperty(site.routes, path);
      Object.assign(site.routes, planted.routes);
      return planted;
    },
    audit: (folder?: string, settings: SettingsChange = {}) =>
      crawl(
        site.url(),
        { ...purposes.audit, ...settings },
        {
          blacklist: [OUTSIDE],
          options: { resolver: async () => [] },
          ...(folder && { folder }),
        },
      ),
    listed: ({ sections }: Report) =>
      sections
        .filter(({ kind }) => !IGNORED_KINDS.includes(kind))
        .flatMap(({ findings }) => findings.map(({ kind, url }) => `${kind} ${url.replace(origin, '')}`))
        .sort(),
  };
}

test('a sound site has no findings, though much in it looks like a fault', async () => {
  const { plant, audit, listed } = await servePlanted();
  plant([]);

  expect(listed(await (await audit()).run.report())).toEqual([]);
});

test('where the error page has status 200, a missing image hides neither itself nor the dead links', async () => {
  const { plant, audit, listed } = await servePlanted(true);
  const { expected } = plant(['deadLinks', 'missingImage']);

  expect(listed(await (await audit()).run.report())).toEqual(expected);
});

test.each([
  ['repeats the address', (path: string) => article('lost', { text: `We looked all over for ${path} in vain.` })],
  ['is long', () => article('lost', { text: prose('suggestions', 300) })],
])('an error page that %s is known by the sitemap that it also answers for', async (_, errorPage) => {
  const site = await serveSite({
    '/': article('home', { body: '<a href="/otter">Otter</a><a href="/shop/stoat?id=4">Stoat</a>' }),
    '/robots.txt': { status: 404 },
    ...Object.fromEntries(['/otter', '/shop/stoat?id=4', '/sitemap.xml'].map((path) => [path, errorPage(path)])),
  });

  const { sections } = await (await crawl(site.url(), purposes.audit)).run.report();

  const findings = sections.flatMap(({ kind, findings }) => (IGNORED_KINDS.includes(kind) ? [] : findings));
  expect(findings.map(({ kind, url }) => [kind, url]).sort()).toEqual([
    ['broken-links', site.url('/otter')],
    ['broken-links', site.url('/shop/stoat?id=4')],
  ]);
});

test('a crawl that saves its assets finds the same false images', async () => {
  const { plant, audit, listed } = await servePlanted();
  const { expected } = plant(['emptyImages', 'imageIsPage', 'savedErrorPage', 'imageLeadsHome']);

  expect(listed(await (await audit(undefined, { assets: 'save' })).run.report())).toEqual(expected);
});

for (const store of ['sqlite', 'postgres'])
  describe.skipIf(store === 'postgres' && postgres.lacking)(`in ${store}`, () => {
    const folder = () => (store === 'postgres' ? postgres.newStore() : undefined);

    test('every planted fault is found with the page that holds it, and nothing else', async () => {
      const { plant, audit, listed, origin } = await servePlanted();
      const { expected, holderOf } = plant(ALL);

      const report = await (await audit(folder())).run.report();

      expect(listed(report)).toEqual(expected);
      const at = (url: string) => report.sections.flatMap(({ findings }) => findings).find((one) => one.url === url)!;
      expect(at(`${origin}/hop-b`)).toMatchObject({
        facts: { hops: 2 },
        related: [{ url: `${origin}/hop-c` }, { url: `${origin}/guide` }],
        foundOn: [{ url: holderOf('chains'), text: 'link' }],
      });
      expect(at(`${origin}/moved.png`).related).toEqual([{ url: holderOf('imageLeadsHome'), text: 'd' }]);
      expect(at(`${origin}/guide#nowhere`).related).toEqual([{ url: holderOf('deadFragments'), text: 'link' }]);
      expect(at('htp://example.org/').related).toEqual([{ url: holderOf('mistyped'), text: 'link' }]);
    });

    test('after each recrawl, just what was mended and what was planted since is said to be', async () => {
      const { plant, audit, listed } = await servePlanted();
      const halves = fc.array(fc.boolean(), { minLength: ALL.length, maxLength: ALL.length });
      const [first = [], second = []] = fc
        .sample(halves, { numRuns: 2, seed: SEED, unbiased: true })
        .map((chosen) => ALL.filter((_, n) => chosen[n]));
      let before = plant(first).expected;
      const done = await audit(folder());

      for (const faults of store === 'sqlite' ? [second, ALL, ALL, []] : [second]) {
        const { expected } = plant(faults);
        await done.recrawl();

        expect(listed(await done.run.report())).toEqual(expected);
        expect(listed(await done.run.report({ show: 'new' }))).toEqual(expected.filter((one) => !before.includes(one)));
        expect(listed(await done.run.report({ show: 'mended' }))).toEqual(
          before.filter((one) => !expected.includes(one)),
        );
        before = expected;
      }
    });
  });
