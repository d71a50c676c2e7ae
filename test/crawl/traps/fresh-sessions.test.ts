import { expect, test } from 'vitest';
import { randomFrom } from '../../../bench/traps/random.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import { tallyOf } from '../../../bench/traps/sites.ts';
import { koreanBoard } from '../../changes/korean-board.ts';

const POSTS = 28;

test.each(['egov', 'gnu', 'plain'] as const)(
  'a board in the %s skin ends, though each answer has a new session id and a higher view count',
  async (skin) => {
    const board = koreanBoard({ skin, postCounts: true }, POSTS);
    const random = randomFrom(`sessions ${skin}`);
    const tally = tallyOf('board', POSTS, 150);
    function answer(url: URL) {
      const id = random.hex(32);
      const body = board.answer(url)?.replace(/(?<=jsessionid=|PHPSESSID=|;s=)\w+/g, (old) => id.slice(0, old.length));
      return body === undefined ? undefined : { body };
    }

    const { counts, requests, traps } = await simulateSite({
      name: 'board',
      tallies: [tally],
      tallyAt: () => tally,
      answer,
    });

    const posts = new Set(requests.map((url) => Number(new URL(url).searchParams.get('no'))));
    expect([...posts].filter((id) => id >= 1 && id <= POSTS)).toHaveLength(POSTS);
    expect(counts.queued).toBe(0);
    expect(requests.length).toBeLessThan(POSTS + 150);
    expect(traps.map(({ kind }) => kind)).toContain('session-token');
  },
);
