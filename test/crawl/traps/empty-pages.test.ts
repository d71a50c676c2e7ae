import { expect, test } from 'vitest';
import { SPAM_SITE } from '../../../bench/search/spam-site.ts';
import { randomFrom, range } from '../../../bench/traps/random.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import { tallyOf } from '../../../bench/traps/sites.ts';

/** The site has short pages such as /branch/York in several sections, all named after the same towns. */
function inOrder(seed: number) {
  // A few pages come late, as slow answers do.
  const random = randomFrom(`order ${seed}`);
  const links = SPAM_SITE['/']
    .match(/<li>.*?<\/li>/g)!
    .map((link, at) => ({ link, place: at + (random.chance(0.15) ? random.between(0, 100) : 0) }));
  const home = links.sort((a, b) => a.place - b.place).map(({ link }) => link);
  const pages: Record<string, string> = { ...SPAM_SITE, '/': `<title>Home</title><ul>${home.join('')}</ul>` };
  const tally = tallyOf('towns', Object.keys(pages).length, null);
  return { name: 'towns', tallies: [tally], tallyAt: () => tally, answer: (url) => ({ body: pages[url.pathname] }) };
}

// In the last three orders the host comes to count as full of views.
test.each([...range(8, 1), 57, 63, 64])(
  'short pages that the home page lists are not taken for a trap’s empty ones or for views, in order %i',
  async (seed) => {
    const { decisions } = await simulateSite(inOrder(seed));

    expect(decisions.filter((line) => line.startsWith('request')).length).toBeGreaterThan(100);
    expect(decisions.filter((line) => /"reason":"(?:empty-page|view)"/.test(line))).toEqual([]);
  },
);
