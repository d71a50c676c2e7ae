import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { cookieSignIn, MEMBER_PAGES, serveMembersSite, TURN_AWAY } from '../support/members-site.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { SLOW } from './cluster.ts';

const postgres = ownPostgres();

describe.skipIf(postgres.lacking)('in PostgreSQL', SLOW, () => {
  test('a login wall is named, a sign-in opens it, and its end is named too', async () => {
    const site = await serveMembersSite(TURN_AWAY['a redirect to the login page'], 5);
    const { run, ended, find } = await crawl(site.url(), {}, { folder: postgres.newStore() });
    expect((await run.listMissed({})).missed).toMatchObject([{ kind: 'login-wall', count: MEMBER_PAGES.length }]);

    await run.signIn({ signIns: [cookieSignIn('first-secret')] }).then(ended);
    expect((await run.listMissed({})).missed[0]).toMatchObject({ kind: 'signed-out' });

    Object.assign(site.session, { id: 'second-secret', pagesLeft: Infinity });
    await run.signIn({ signIns: [cookieSignIn('second-secret')] }).then(ended);
    expect(await find('clubhouse')).toHaveLength(MEMBER_PAGES.length);
    expect(await run.listMissed({})).toMatchObject({ gotIn: true, missed: [] });
  });
});
