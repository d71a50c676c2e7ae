import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import type { Candidate, Judgement } from '../../../../main/crawl/traps/model/boundary.ts';
import { STATE_VERSION } from '../../../../main/crawl/traps/state/journal.ts';
import { HostState } from '../../../../main/crawl/traps/state/tables.ts';
import { VERSION_2_SALTS } from '../../../../main/crawl/traps/state/version-2.ts';
import type { Detection } from '../../../../shared/rules.ts';
import { TrapSettings } from '../../../../shared/trap-settings.ts';
import { page, prose } from '../../../support/site.ts';
import { detectorsOver, observationOf } from '../drive.ts';

/** What release 0.1.0 left of a simulated crawl of one benchmark site. It cannot be made again: never rewrite it. */
interface ReleasedCrawl {
  site: string;
  /** From `takeState`, in base64: a snapshot and its additions. */
  blobs: Record<string, string>;
  /** A held URL of each group, and how that release judges it after a restart. */
  held: { candidate: Candidate; judgement: Judgement & { hold: true } }[];
  detections: Detection[];
}

const HOST = 'bench.example';
const FIXTURE = new URL('../../../fixtures/traps/state-version-2.json.gz', import.meta.url);
const crawls = JSON.parse(gunzipSync(readFileSync(FIXTURE)).toString()) as ReleasedCrawl[];

describe.for(crawls)('the state that release 0.1.0 saved of $site', ({ blobs, held, detections }) => {
  const released = () =>
    new Map(Object.entries(blobs).map(([name, text]): [string, Uint8Array] => [name, Buffer.from(text, 'base64')]));
  const hostnames = held.map(({ candidate }) => new URL(candidate.key).hostname);
  const judgements = held.map(({ judgement }) => judgement);

  test('holds the same URLs on the same evidence, also once it is saved in the present format', async () => {
    const saved = released();
    const upgraded = await detectorsOver(saved, hostnames);
    expect(held.map(({ candidate }) => upgraded.judgeLink(candidate))).toEqual(judgements);

    const snapshots = upgraded.takeState();
    const restarted = await detectorsOver(new Map([...saved, ...snapshots]), hostnames);

    expect([...snapshots.keys()]).toEqual([expect.stringMatching(/\/0$/)]);
    expect(held.map(({ candidate }) => restarted.judgeLink(candidate))).toEqual(judgements);
  });

  test('releases its groups under new settings, and keeps its detections', async () => {
    const detectors = await detectorsOver(released(), hostnames);

    detectors.configure(TrapSettings.parse({ barrenSteps: 100 }));

    const findings = detectors.takeFindings();
    for (const { group } of judgements) expect(findings.release).toContainEqual({ group, limit: null });
    for (const { id, kind, pattern } of detections)
      expect(findings.detections).toContainEqual(expect.objectContaining({ id, kind, pattern, standing: 'released' }));
  });
});

test('every table of version 2 is still read under the name that its salt is listed by', async () => {
  const declared: string[] = [];
  const { tablesOf } = HostState.prototype;
  const spy = vi.spyOn(HostState.prototype, 'tablesOf').mockImplementation(function (this: HostState, owner) {
    const tables = tablesOf.call(this, owner);
    const declare = (name: string) => (declared.push(`${owner}.${name}`), tables.map(name) as never);
    return { ...tables, set: declare, counter: declare, map: declare };
  });

  await detectorsOver(new Map(), [HOST]).finally(() => spy.mockRestore());

  const listed = Object.entries(VERSION_2_SALTS).flatMap(([owner, salts = {}]) =>
    Object.keys(salts).map((name) => `${owner}.${name}`),
  );
  expect(declared).toEqual(expect.arrayContaining(listed));
});

test.for<[string, (blob: string) => string, boolean]>([
  ['whole state is read', (blob) => blob, false],
  [
    'newer state is ignored',
    (blob) => blob.replace(`"version":${STATE_VERSION}`, `"version":${STATE_VERSION + 1}`),
    true,
  ],
  ['state that was cut short is ignored', (blob) => blob.slice(0, -8), true],
  ['state that is no JSON is ignored', (blob) => blob.slice(1), true],
])('%s', async ([, change, isForgotten]) => {
  const fetchOf = (path: string) => observationOf(`http://${HOST}${path}`, page('Title', prose('one text')));
  const first = await detectorsOver(new Map(), [HOST]);
  first.observe(fetchOf('/1'));
  const blob = Buffer.from(first.takeState().get(`${HOST}/0`)!).toString('latin1');

  const second = await detectorsOver(new Map([[`${HOST}/0`, Buffer.from(change(blob), 'latin1')]]), [HOST]);

  expect(second.observe(fetchOf('/2')).isNovel).toBe(isForgotten);
  expect(second.observe(fetchOf('/3')).isNovel).toBe(false);
});
