// Real pages that a detector could take for part of a trap.
import { expect, test } from 'vitest';
import { missesOf } from '../../../bench/traps/misses.ts';
import { portalPart } from '../../../bench/traps/modelled/sites.ts';
import { range } from '../../../bench/traps/random.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import { tallyOf } from '../../../bench/traps/sites.ts';
import { prose } from '../../support/site.ts';

test.for<[string, number, string[]]>([
  ['the later pages of threads, where `page=1` repeats each', 41, ['forum', 'encyclopedia', 'shop']],
  ['the events of a calendar whose weeks are stepped through before its months', 42, ['agenda']],
  ['thin items whose number equals the offset of their list', 44, ['catalogue', 'encyclopedia', 'shop']],
])('a crawl reaches %s', async ([, seed, kinds]) => {
  const site = portalPart(seed, kinds);

  const { counts } = await simulateSite(site);

  expect(missesOf(site, counts.queued)).toEqual([]);
});

test('a name with a number is no session token, although the first pages under it are untranslated copies', async () => {
  const pathOf = (topic: number, language: string) => `/docs/topic-${topic}.${language}.html`;
  const languages = ['en', 'ko', 'de', 'fr', 'ja', 'es'];
  const paths = range(40, 10).flatMap((topic) => languages.map((language) => pathOf(topic, language)));
  const tally = tallyOf('topics', 0, null);
  const answer = ({ pathname }: URL) => {
    const [, number = '9', language] = /-(\d+)\.(\w+)/.exec(pathname) ?? [];
    const topic = Number(number);
    const links = topic < 49 ? languages.map((other) => `<a href="${pathOf(topic + 1, other)}">${other}</a>`) : [];
    const text = prose(`${topic} ${topic < 14 ? 'en' : language}`, 40);
    return { body: `<h1>${prose(`title ${topic}`, 3)}</h1><p>${text}</p>${links.join(' ')}` };
  };

  const { requests } = await simulateSite({ name: 'topics', tallies: [tally], tallyAt: () => tally, answer });

  expect(paths.filter((path) => !requests.some((request) => request.endsWith(path)))).toEqual([]);
});
