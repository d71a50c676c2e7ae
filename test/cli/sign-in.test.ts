import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { MEMBER_PAGES, serveMembersSite, TURN_AWAY } from '../support/members-site.ts';

test('a crawl that meets a login wall fails, names --cookies, and goes on with them until the session ends', async () => {
  const site = await serveMembersSite(TURN_AWAY['a redirect to the login page'], 5);
  const [data, file] = [join(scratchFolder(), 'crawl'), join(scratchFolder(), 'cookies.txt')];
  const saveCookies = () => writeFileSync(file, `#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t${site.session.id}\r\n`);

  const guest = await cli(
    'crawl',
    site.url(MEMBER_PAGES[0]),
    '--delay',
    '0',
    '--data',
    data,
    '--fail-on',
    'broken-links',
  );
  expect(guest.code).toBe(3);
  expect(guest.stderr).toContain('1 page is behind a login');
  expect(guest.stderr).toContain(`crawldeck resume --cookies FILE --data ${data}`);

  saveCookies();
  await cli('set', site.url(), '--data', data);
  const ended = await cli('resume', '--cookies', file, '--data', data, '--json');
  expect(ended.code).toBe(1);
  expect(ended.stderr).toContain('crawldeck resume --cookies FILE');
  expect(JSON.parse(ended.stdout)).toMatchObject({ problem: { code: 'signed-out' }, missed: [{ kind: 'signed-out' }] });

  Object.assign(site.session, { id: 'second-secret', pagesLeft: Infinity });
  saveCookies();
  const whole = await cli('resume', '--cookies', file, '--data', data, '--json', '--fail-on', 'broken-links');
  expect(whole.code).toBe(0);
  expect(JSON.parse(whole.stdout)).toMatchObject({
    gotIn: true,
    missed: [],
    counts: { indexed: MEMBER_PAGES.length + 3 },
  });
  expect([guest, ended, whole].filter(({ stdout, stderr }) => (stdout + stderr).includes('-secret'))).toEqual([]);
});

test.each([
  ['the site no longer knows', 0],
  ['have expired', 1000],
])('--fail-on fails behind a public front page with cookies that %s', async (_, expiry) => {
  const site = await serveMembersSite(TURN_AWAY['a redirect to the login page']);
  const [data, file] = [join(scratchFolder(), 'crawl'), join(scratchFolder(), 'cookies.txt')];
  writeFileSync(file, `127.0.0.1\tFALSE\t/\tFALSE\t${expiry}\tsid\tstale\n`);

  const options = ['--delay', '0', '--data', data, '--cookies', file, '--fail-on', 'broken-links'];
  const { code, stderr } = await cli('crawl', site.url(), ...options);

  expect(code).toBe(3);
  expect(stderr).toContain('the sign-in opened no page');
});
