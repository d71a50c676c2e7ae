import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listDetectors } from '../../../main/crawl/traps/detectors/list.ts';
import type { TrapDetector } from '../../../main/crawl/traps/model/detector.ts';
import { TrapSettings } from '../../../shared/trap-settings.ts';
import { page, prose } from '../../support/site.ts';
import { candidateAt, detectorsOver, observationOf } from './drive.ts';
import { emptySearches } from './empty-searches.ts';

const HOST = 'a.test';
const searchFor = (word: string) => `http://${HOST}/search?q=${word}`;
const withToy = (toy: TrapDetector = emptySearches) => ({ list: [...listDetectors(), toy] });

/** The first search is novel for its template, and the other five are not. */
async function afterSixSearches(options = {}) {
  const detectors = await detectorsOver(new Map(), [HOST], options);
  for (const word of ['ash', 'birch', 'cedar', 'elm', 'fir', 'oak'])
    detectors.observe(observationOf(searchFor(word), page('Search', prose('no results'))));
  return detectors;
}

describe('a detector that is added to the list', () => {
  const next = candidateAt(searchFor('yew'));

  test('holds a URL that the others let pass, and reports it', async () => {
    expect((await afterSixSearches()).judgeFetch(next).hold).toBe(false);
    const detectors = await afterSixSearches(withToy());

    const judgement = detectors.judgeFetch(next);

    const [detection] = detectors.takeFindings().detections;
    expect(judgement).toMatchObject({
      hold: true,
      reason: 'barren',
      evidence: { barren: 5 },
      detection: detection!.id,
    });
    expect(detection).toMatchObject({ standing: 'held', pattern: 'a.test/search?q={any}', samples: [next.key] });
    expect(detectors.judgeLink(candidateAt(`http://${HOST}/about`)).hold).toBe(false);
  });

  test('has its state back after a restart, and no other detector sees that state', async () => {
    const saved = (await afterSixSearches(withToy())).takeState();

    const same = await detectorsOver(saved, [HOST], withToy());
    const other = await detectorsOver(saved, [HOST], withToy({ ...emptySearches, name: 'other' }));

    expect([same.judgeFetch(next).hold, other.judgeFetch(next).hold]).toEqual([true, false]);
  });

  test('has its holds released when its setting is turned off', async () => {
    const detectors = await afterSixSearches(withToy({ ...emptySearches, setting: 'views' }));
    expect(detectors.judgeFetch(next)).toMatchObject({ group: 'emptySearches a.test' });

    detectors.configure(TrapSettings.parse({ views: false }));

    const { release, detections } = detectors.takeFindings();
    expect(release).toContainEqual({ group: 'emptySearches a.test', limit: null });
    expect(detections).toMatchObject([{ standing: 'released' }]);
    expect(detectors.judgeFetch(next).hold).toBe(false);
  });

  test('is the example in docs/architecture.md', () => {
    const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');

    expect(read('../../../docs/architecture.md')).toContain(
      read('empty-searches.ts').replaceAll('../../../main/crawl/traps/', '../'),
    );
  });
});

test('no two detectors share a name, and so their state', () => {
  const names = listDetectors().map(({ name }) => name);

  expect([...new Set(names)]).toEqual(names);
});

test.for([true, false])(
  'a host that serves copies is slowed until it brings new pages (setting: %s)',
  async (slowdown) => {
    const detectors = await detectorsOver(new Map(), [HOST], { settings: { slowdown } });
    let fetched = 0;
    const slowdownAfter = (textOf: (n: number) => string) => {
      for (let n = 0; n < 50; n++)
        detectors.observe(observationOf(`http://${HOST}/${fetched++}`, page('Title', textOf(n))));
      return detectors.slowdown(HOST);
    };

    expect(slowdownAfter(() => prose('same')) > 3).toBe(slowdown);
    expect(slowdownAfter((n) => prose(`${n}`))).toBe(1);
  },
);
