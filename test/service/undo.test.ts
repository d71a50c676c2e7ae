import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Action } from '../../shared/actions.ts';
import { crawl, crawlOf, openService } from '../support/crawl.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite, type Handler } from '../support/site.ts';

type Crawl = ReturnType<typeof crawlOf>;

const monthAt = (step: number) => `/events/${new Date(Date.UTC(2020, step)).toISOString().slice(0, 7)}`;
const calendar: Handler = ({ pathname }) => {
  const [year = 2020, month = 1] = pathname.match(/\d+/g)?.map(Number) ?? [];
  return page(`${year}-${month}`, 'Nothing is planned for this month.', monthAt((year - 2020) * 12 + month));
};

/** A finished crawl with URLs that are indexed, failed, queued, held by a detector, and skipped for five reasons. */
async function mixedCrawl() {
  const other = await serveSite({ '*': linksTo() });
  const guarded = await serveSite({ '*': linksTo() }, { address: '127.0.0.2' });
  const links = ['/a/1', '/a/2', '/b/1', '/secret/1', '/logout', '/broken', monthAt(0), other.url('/x'), guarded.url()];
  const site = await serveSite({
    '/robots.txt': plainText('User-agent: *\nDisallow: /secret/'),
    '/': page('Home', `${prose('home')} <a rel="nofollow" href="/a/unfollowed">more</a>`, ...links),
    '/a/1': linksTo(),
    '/a/2': linksTo(),
    '/b/1': linksTo('/b/2', '/b/3'),
    '/b/2': linksTo(),
    '/b/3': linksTo(),
    '/broken': { status: 404 },
    '/old': redirectTo('/a/1'),
    '*': calendar,
  });
  const blacklist = [{ rule: '/b/2', note: 'from the start' }];
  const made = await crawl([site.url(), site.url('/old')], { traps: { barrenSteps: 5, samples: 0 } }, { blacklist });
  await made.run.changeSetup({ addRoots: [site.url('/a/queued')] });
  const [trap] = await made.run.listTraps();
  return { ...made, site, other, trap: trap! };
}

async function everything({ run, urls }: Crawl) {
  const { counts, traps } = await run.status();
  const rows = { urls: await urls(), traps: await run.listTraps() };
  return { rules: await run.listRules(), setup: await run.getSetup(), counts, open: traps, ...rows };
}

test('any sequence of actions, followed by their undos, restores the rules and every URL', async () => {
  const made = await mixedCrawl();
  const { run, site, other, trap } = made;
  const rule = fc.constantFrom('127.0.0.1', '/a/', '/b/2', '/secret/', '/logout', '*/1', '/events/', trap.pattern);
  const reach = fc.constantFrom('crawl' as const, 'all' as const);
  const note = fc.constantFrom('', 'why');
  const root = fc.constantFrom(other.url('/x'), other.url('/new'), site.url('/old'), site.url('/a/queued'), site.url());
  const settings = fc.constantFrom({ include: ['/a/'] }, { ignoreRobots: ['127.0.0.1'] }, { scope: 'any' as const });
  const call = (name: string, input: Record<string, fc.Arbitrary<unknown>>) =>
    fc.tuple(fc.constant(name), fc.record(input));
  const actions = fc.oneof(
    call('block', { rule, reach, note }),
    call('unblock', { rule }),
    call('editNote', { rule, note }),
    call('importRules', { rules: fc.array(fc.record({ rule, note }), { maxLength: 3 }), reach }),
    call('removeRules', { rules: fc.array(rule, { maxLength: 3 }), reach }),
    ...['allow', 'allow', 'unallow', 'hold', 'hold', 'unhold', 'moveToFront', 'retry'].map((name) =>
      call(name, { rule }),
    ),
    call('changeSetup', { addRoots: fc.tuple(root) }),
    call('changeSetup', { removeRoots: fc.tuple(root) }),
    call('changeSetup', { settings }),
  );
  const refusals = ['no-such-rule', 'no-such-root', 'last-root'];
  // A root that was dropped and comes back has a new id, and so a new place in the order of discovery.
  const state = async () => {
    const all = await everything(made);
    const urls = all.urls.map((row) => ({ ...row, id: undefined }));
    return { ...all, urls: urls.toSorted((one, two) => one.url.localeCompare(two.url)) };
  };

  const property = fc.asyncProperty(fc.array(actions, { minLength: 3, maxLength: 7 }), async (sequence) => {
    const done = [];
    for (const [name, input] of sequence) {
      const before = await state();
      const reply = await made.dispatch(name, { ...input, crawl: made.id }).catch((error) => {
        if (!refusals.includes(error.code)) throw error;
      });
      if (reply) done.unshift({ before, action: (reply as { action: Action }).action });
    }
    for (const { before, action } of done) {
      expect((await run.undo()).undone).toEqual(action);
      expect(await state()).toEqual(before);
    }
  });

  const numRuns = Number(process.env.PROPERTY_RUNS ?? 12);
  await fc.assert(property, { seed: 15, numRuns, endOnFailure: true });
  expect(new Set((await made.urls()).map(({ reason }) => reason)).size).toBeGreaterThan(8);
});

test('blocking a listed rule again shows its URLs, changes nothing, and has nothing to undo', async () => {
  const { run, site } = await mixedCrawl();
  await run.block({ rule: '/a/', note: 'first' });
  const listed = await run.listRules();

  expect(await run.previewBlock({ rule: '/a/' })).toMatchObject({
    ...{ total: 4, blocked: 4, indexed: 0, listedIn: ['crawl'] },
    roots: [site.url('/a/queued')],
  });
  const { action } = await run.block({ rule: '/a/' });
  await run.undo({ action: action.id });

  expect(action).toMatchObject({ changes: [], urls: 0 });
  expect(await run.listRules()).toEqual(listed);
});

test('an earlier action is undone by itself, from another process, and only once', async () => {
  const first = await mixedCrawl();
  const { action } = await first.run.block({ rule: '/a/' });
  await first.run.block({ rule: '*/1' });
  await first.run.editNote({ rule: '/a/', note: 'later' });
  await first.close();
  const { run, why } = crawlOf(openService({ library: first.library }), first.id);

  await run.undo({ action: action.id });

  expect((await run.listRules()).blacklist.map(({ rule }) => rule)).toEqual(['/b/2', '*/1']);
  expect(await why(first.site.url('/a/1'))).toMatchObject({ state: 'blocked', evidence: { rule: '*/1' } });
  expect(await why(first.site.url('/a/2'))).toMatchObject({ state: 'indexed' });
  expect((await run.listActions()).map(({ name }) => name)).toEqual(['editNote', 'block', 'changeSetup']);
  await expect(run.undo({ action: action.id })).rejects.toMatchObject({ code: 'no-such-action' });
});

test('unhold and unallow give back what hold and allow replaced', async () => {
  const made = await mixedCrawl();
  const { run, trap } = made;
  const atFirst = await everything(made);
  await run.allow({ rule: trap.pattern });
  const allowed = await everything(made);

  await run.hold({ rule: trap.pattern });
  expect((await run.listRules()).allowed).toEqual([]);
  await run.unhold({ rule: trap.pattern });
  expect(await everything(made)).toEqual(allowed);

  await run.unallow({ rule: trap.pattern });
  expect(await everything(made)).toEqual(atFirst);
});

test('of a hold and an allowance that overlap, the later decides', async () => {
  const { run, trap, site, resume, why } = await mixedCrawl();
  const [held] = (await run.listUrls({ state: 'held' })).rows;
  await run.allow({ rule: trap.pattern });

  await run.hold({ rule: '127.0.0.1' });
  site.log.length = 0;
  await resume();
  expect(site.pageRequests).toEqual([]);
  expect(await why(held!.url)).toMatchObject({ reason: 'held-by-operator' });

  await run.allow({ rule: trap.pattern });
  expect(await why(held!.url)).toMatchObject({ state: 'queued' });
});

test("a trap owns the rule that was made for it, and not a host's block for all crawls", async () => {
  const { run, trap } = await mixedCrawl();
  const ruling = async () => (await run.listTraps())[0]!.ruling;

  await run.block({ rule: '127.0.0.1', reach: 'all' });
  expect(await ruling()).toEqual({ action: 'blocked', rule: '127.0.0.1', own: false });

  await run.block({ rule: trap.suggestedRule });
  expect(await ruling()).toEqual({ action: 'blocked', rule: trap.suggestedRule, own: true });
});

test('removing a root takes its site out of the scope, and keeps what was fetched', async () => {
  const other = await serveSite({ '/': redirectTo('/home'), '/home': linksTo('/1', '/2'), '*': linksTo() });
  const site = await serveSite({ '/': linksTo() });
  const { run, resume, why } = await crawl([site.url(), other.url()], { maxDepth: 0 });

  await expect(run.changeSetup({ removeRoots: [site.url('/1')] })).rejects.toMatchObject({ code: 'no-such-root' });
  expect((await run.changeSetup({ removeRoots: [other.url()] })).roots).toEqual([site.url()]);
  await expect(run.changeSetup({ removeRoots: [site.url()] })).rejects.toMatchObject({ code: 'last-root' });
  await resume({ maxDepth: null });

  expect(other.pageRequests).toEqual(['/', '/home']);
  expect(await why(other.url('/1'))).toMatchObject({ reason: 'out-of-scope' });
  expect(await why(other.url('/home'))).toMatchObject({ state: 'indexed' });

  await run.undo();
  await resume();
  expect(other.pageRequests.toSorted()).toEqual(['/', '/1', '/2', '/home']);
});

test('erase names the roots that it removes, and leaves nothing to undo', async () => {
  const { run, site } = await mixedCrawl();

  expect(await run.erase({ rule: '/a/' })).toEqual({ urls: 4, roots: [site.url('/a/queued')] });
  await expect(run.undo()).rejects.toMatchObject({ code: 'nothing-to-undo' });
});
