import type { IndexedPage, Parking } from '../../model/records.ts';
import { hostnameOf, originOf, toAddress } from '../../url/canonical.ts';
import { pageOf, redirectTarget } from '../commit/outcome.ts';
import type { FetchResult } from '../fetch/types.ts';
import type { Probe, ProbeResult } from '../traps/model/boundary.ts';
import { isTransient } from './requests.ts';
import type { Run } from './run.ts';
import { symptomOf, type Symptom } from './suspicion.ts';

/** `unknown`: the request was not made, or called back. */
export type Diagnosis = 'well' | 'unknown' | Parking;

const MOST_WITNESSES = 2;

/**
 * Pages that the host has served. The first is left out if there are others, since a cache keeps a front page up
 * through anything. One that was found after the suspects may be the notice that they redirect to.
 */
async function witnessesOf(run: Run, host: string, suspectIds: number[]): Promise<IndexedPage[]> {
  const pages: IndexedPage[] = [];
  while (pages.length <= MOST_WITNESSES) {
    const page = await run.store.lookups.goodPage(host, [...suspectIds, ...pages.map(({ id }) => id)]);
    if (!page) break;
    pages.push(page);
  }
  const allowed = pages.filter((page) => run.robots.objection(page) === undefined);
  const inner = allowed.slice(1).filter(({ id }) => suspectIds.every((suspect) => id < suspect));
  return inner.length > 0 ? inner : allowed.slice(0, 1);
}

function diagnoseOutage(result: FetchResult | null): Diagnosis {
  if (!result || result.kind === 'aborted') return 'unknown';
  if (!isTransient(result)) return 'well';
  const detail = result.kind === 'response' ? `HTTP ${result.status}` : String(result.evidence.detail ?? result.reason);
  return { reason: 'host-down', evidence: { detail } };
}

/**
 * Asks for robots.txt, which any server that is up answers in some way. A front server goes on serving that file
 * while the application behind it is down, so with `failedIds` another page that it has served must answer too.
 */
export async function checkOutage(run: Run, origin: string, failedIds: number[] | null): Promise<Diagnosis> {
  let diagnosis = diagnoseOutage(await run.robots.request(origin));
  if (diagnosis !== 'well' || !failedIds) return diagnosis;
  for (const page of await witnessesOf(run, hostnameOf(`${origin}/`), failedIds)) {
    diagnosis = diagnoseOutage(await run.requests.sendInTurn(page, { purpose: 'check' }));
    await run.write({ log: [{ kind: 'host', code: 'outage-check', facts: { url: page.href } }] });
    if (typeof diagnosis === 'string') break;
  }
  return diagnosis;
}

/** Asks again for a page that the host has served. If it now gets what all the others get, we are banned. */
export async function checkBan(run: Run, host: string, symptom: Symptom, suspectIds: number[]): Promise<Diagnosis> {
  const [good] = await witnessesOf(run, host, suspectIds);
  if (!good) return 'well';
  const result = await run.requests.sendInTurn(good, { purpose: 'page' });
  if (!result || result.kind === 'aborted') return 'unknown';
  const reading = await run.requests.read(good, result);
  await run.write({ log: [{ kind: 'host', code: 'ban-check', facts: { url: good.href } }] });
  const alike = symptomOf({ url: good, result, reading })?.signature === symptom.signature;
  const asBefore = pageOf({ reading })?.fingerprints.gist === good.gist;
  return alike && !asBefore ? { reason: 'banned', evidence: { url: good.href } } : 'well';
}

/** Makes a request that a detector asked for, under the same rules as any other. */
export async function sendProbe(run: Run, probe: Probe): Promise<ProbeResult> {
  const address = toAddress(probe.url);
  if (!address || run.policy.objection({ ...address, role: 'page' }) || run.policy.blockedBy(address) !== null)
    return 'not-allowed';
  if (run.robots.objection(address) === 'unknown') await run.robots.load(originOf(address.key));
  const objection = run.robots.objection(address);
  // A made-up host that does not even answer for robots.txt has given its answer.
  if (objection === 'unknown' && run.phase !== 'stopping') return { status: null, page: null, redirect: null };
  if (objection) return 'not-allowed';
  const result = await run.requests.sendInTurn(address, { purpose: 'page' });
  if (!result || result.kind === 'aborted') return 'not-allowed';
  const page = pageOf({ reading: await run.requests.read(address, result) });
  await run.write({
    log: [{ kind: 'trap', code: probe.purpose, facts: { url: address.href, status: result.status } }],
  });
  return { status: result.status, page, redirect: redirectTarget(address, result)?.key ?? null };
}
