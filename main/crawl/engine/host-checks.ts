import type { Batch } from '../../model/batch.ts';
import type { IndexedPage, Parking } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { allowsExtraRequest } from '../admission/admit.ts';
import type { Answer } from '../commit/login-answers.ts';
import { pageOf } from '../commit/outcome.ts';
import { isTransient, redirectTarget } from '../fetch/results.ts';
import type { FetchFailure, FetchResponse } from '../fetch/types.ts';
import type { Lookups } from '../storage.ts';
import type { Detectors, Probe, ProbeResult } from '../traps/model/boundary.ts';
import type { Downloader } from './downloader.ts';
import type { HostHealth } from './host-health.ts';
import { HostSession } from './host-session.ts';
import type { ResponseReader } from './response-reader.ts';
import type { RobotsCache } from './robots-cache.ts';
import type { RunStatus } from './run.ts';
import { fitsSymptom, isFrontPage, type Symptom } from './symptoms.ts';

/** `unknown`: the request was not made, or was aborted. */
export type Diagnosis = 'healthy' | 'unknown' | Parking;

const MAX_CONTROL_PAGES = 2;

interface HostChecksSetup {
  run: RunStatus;
  lookups: Lookups;
  write(batch: Batch): Promise<void>;
  robots: RobotsCache;
  downloader: Downloader;
  responses: ResponseReader;
  detectors: Detectors;
}

function diagnoseOutage(result: FetchResponse | FetchFailure | null): Diagnosis {
  if (!result) return 'unknown';
  if (!isTransient(result)) return 'healthy';
  const detail = result.kind === 'response' ? `HTTP ${result.status}` : String(result.evidence.detail ?? result.reason);
  return { reason: 'host-down', evidence: { detail } };
}

/** Requests that are made to learn about a host, not to store a page. They are paced and logged like any other. */
export class HostChecks {
  constructor(private readonly setup: HostChecksSetup) {}

  /**
   * Asks for robots.txt, which any server that is up answers in some way. A reverse proxy goes on serving that file
   * while the application behind it is down, so with `failedIds` a page that was served before must answer too.
   */
  async outage(origin: string, failedIds: number[] | null): Promise<Diagnosis> {
    const { robots, downloader, write } = this.setup;
    let diagnosis = diagnoseOutage(await robots.request(origin));
    if (diagnosis !== 'healthy' || !failedIds) return diagnosis;
    for (const page of await this.controlPages(hostnameOf(`${origin}/`), failedIds)) {
      diagnosis = diagnoseOutage(await downloader.request(page, { purpose: 'check' }));
      await write({ log: [{ kind: 'host', code: 'outage-check', facts: { url: page.href } }] });
      if (typeof diagnosis === 'string') break;
    }
    return diagnosis;
  }

  /** Asks again for a page that the host has served. If that now gets the streak's answer too, we are banned. */
  async ban(host: string, symptom: Symptom, { streakIds, replacedPage }: HostHealth): Promise<Diagnosis> {
    const { downloader, responses, write, detectors } = this.setup;
    const [control] = replacedPage
      ? await this.innerPages(host, streakIds, symptom)
      : await this.controlPages(host, streakIds);
    // On a small site the streak may have taken every page, which says as much as any further request could.
    if (!control) return replacedPage ? { reason: 'banned', evidence: { url: replacedPage } } : 'healthy';
    const result = await downloader.request(control, { purpose: 'page' });
    if (!result) return 'unknown';
    detectors.countRequest(control.key);
    const parsed = await responses.read(control, result);
    await write({ log: [{ kind: 'host', code: 'ban-check', facts: { url: control.href } }] });
    const alike = fitsSymptom({ url: control, result, parsed }, symptom);
    const asBefore = pageOf({ parsed })?.fingerprints.gist === control.gist;
    return alike && !asBefore ? { reason: 'banned', evidence: { url: control.href } } : 'healthy';
  }

  /** Watches the operator's sign-in to a host, whenever there is one. */
  sessionOf(host: string): HostSession {
    const { run, lookups } = this.setup;
    return new HostSession(() => run.policy.signInAt(host), {
      pagesNear: (id) => lookups.pagesNear(id),
      ask: (address, anonymous) => this.askForSession(address, anonymous),
    });
  }

  private async askForSession(url: Address, anonymous: boolean): Promise<Answer | null> {
    const { run, robots, downloader, responses, write } = this.setup;
    if (!allowsExtraRequest(run.policy, { ...url, role: 'page' }) || (await robots.loadObjection(url))) return null;
    const result = await downloader.request(url, { purpose: 'page', anonymous, ignoreCookies: anonymous });
    if (!result) return { url, result: { kind: 'aborted' }, parsed: null };
    await write({ log: [{ kind: 'host', code: 'session-check', facts: { url: url.href } }] });
    return {
      url,
      result,
      parsed: await (anonymous ? responses.readAsGuest(url, result) : responses.read(url, result)),
    };
  }

  /** Makes a request that a trap detector asked for. */
  async probe(probe: Probe): Promise<ProbeResult> {
    const { run, robots, downloader, responses, write } = this.setup;
    const address = toAddress(probe.url);
    if (!address || !allowsExtraRequest(run.policy, { ...address, role: 'page' })) return 'not-allowed';
    const objection = await robots.loadObjection(address);
    // A made-up host name that does not even answer for robots.txt does not exist, which is what was asked.
    if (objection === 'unknown' && run.phase !== 'stopping') return { status: null, page: null, redirect: null };
    const result = objection ? null : await downloader.request(address, { purpose: 'page', choiceCookies: 'none' });
    if (!result) return 'not-allowed';
    const page = pageOf({ parsed: await responses.read(address, result) });
    await write({ log: [{ kind: 'trap', code: probe.purpose, facts: { url: address.href, status: result.status } }] });
    return { status: result.status, page, redirect: redirectTarget(address, result)?.key ?? null };
  }

  /**
   * Pages that the host served before the streak. The front page is used only if there is no other, since a cache
   * keeps it up through anything. A page found later may be the very notice that the streak redirects to.
   */
  private async controlPages(host: string, streakIds: number[]): Promise<IndexedPage[]> {
    const allowed = await this.goodPages(host, streakIds);
    const inner = allowed.slice(1).filter(({ id }) => streakIds.every((streakId) => id < streakId));
    return inner.length > 0 ? inner : allowed.slice(0, 1);
  }

  /** Where stored pages are at stake, neither the front page nor the page that they redirect to shows that all is well. */
  private async innerPages(host: string, streakIds: number[], { signature }: Symptom): Promise<IndexedPage[]> {
    const pages = await this.goodPages(host, streakIds);
    return pages.filter((page) => !isFrontPage(page) && page.key !== signature);
  }

  private async goodPages(host: string, streakIds: number[]): Promise<IndexedPage[]> {
    const pages: IndexedPage[] = [];
    while (pages.length <= MAX_CONTROL_PAGES) {
      const page = await this.setup.lookups.goodPage(host, [...streakIds, ...pages.map(({ id }) => id)]);
      if (!page) break;
      pages.push(page);
    }
    return pages.filter((page) => this.setup.robots.objection(page) === undefined);
  }
}
