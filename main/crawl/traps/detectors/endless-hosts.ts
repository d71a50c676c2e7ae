import { REST } from '../../../url/pattern.ts';
import { splitUrl } from '../../../url/shapes.ts';
import { hashText } from '../features/hash.ts';
import { scramble } from '../features/made-up-urls.ts';
import { domainOf, type UrlFeatures } from '../features/url.ts';
import type { ProbeResult } from '../model/boundary.ts';
import { flagThreshold, type DetectionRecord } from '../model/detections.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import { MAX_SHOWN_EXAMPLES } from '../model/suggestions.ts';
import { SavedState } from '../state/tables.ts';

/** One made-up name may hit a real blog by chance; three do not. */
const MADE_UP_HOSTS = 3;
/** Times `hostRun`: copies in a row that hold a domain even though its made-up names led nowhere. */
const COPY_RUN_FACTOR = 2;
const MAX_LABEL_CHARS = 63;

interface Domain {
  stage: 'watched' | 'endless' | 'cleared';
  /** Subdomains that were found through another subdomain. */
  hosts: number;
  /** Subdomains in a row whose first page was that of another. */
  copies: number;
  holding: boolean;
}

class State extends SavedState {
  readonly domain = this.tables.records<Domain>('domain', 1);
  /** Of a host name: 1 if it was found from outside the subdomains, and one more than its referrer's otherwise. */
  readonly generations = this.tables.map('generations');
  /** Of a page's wording: how many subdomains began with it. */
  readonly firstPages = this.tables.counter('firstPages');
}

const editDomain = (state: State): Domain =>
  state.domain.edit(0, { stage: 'watched', hosts: 0, copies: 0, holding: false });
const isCopying = ({ copies }: Domain, { settings }: HostModel): boolean =>
  copies >= COPY_RUN_FACTOR * settings.hostRun;

function release(domain: Domain, model: HostModel): void {
  domain.holding = false;
  model.outbox.release(model.group('hosts'));
}

function openDetection({ hosts }: Domain, model: HostModel, key: string, entry: string | null): DetectionRecord {
  const record = model.detections.open(0, 'endless-hosts', entry, { fetched: hosts, evidence: { hosts } });
  if (record.examples.length < MAX_SHOWN_EXAMPLES && !record.examples.includes(key)) record.examples.push(key);
  const parents = record.examples.map((example) => splitUrl(example).host.split('.').slice(1));
  const shared = parents.reduce((common, labels) =>
    common.slice(common.findIndex((_, start) => `.${labels.join('.')}`.endsWith(`.${common.slice(start).join('.')}`))),
  );
  return Object.assign(record, { pattern: `{any}.${shared.join('.')}/${REST}` });
}

function linkedHosts(result: ProbeResult): string[] {
  if (result === 'not-allowed') return [];
  const targets = result.redirect === null ? (result.page?.links.map(({ key }) => key) ?? []) : [result.redirect];
  return targets.map((key) => splitUrl(key).hostname);
}

function probeMadeUpHosts(state: State, model: HostModel, url: UrlFeatures, attempt = 0): void {
  const [label = '', ...rest] = url.hostname.split('.');
  const madeUp = [scramble(label, attempt).slice(0, MAX_LABEL_CHARS).toLowerCase(), ...rest].join('.');
  const isUnknown = (name: string): boolean =>
    name !== madeUp && domainOf(name) === model.name && !state.generations.has(hashText(name));
  model.probe('hosts', url.key.replace(url.hostname, madeUp), 'made-up-address', (result) => {
    const domain = editDomain(state);
    if (!linkedHosts(result).some(isUnknown)) return release(Object.assign(domain, { stage: 'cleared' }), model);
    if (attempt + 1 < MADE_UP_HOSTS) return probeMadeUpHosts(state, model, url, attempt + 1);
    domain.stage = 'endless';
    model.detections.report(openDetection(domain, model, url.key, null), 'held', true);
  });
}

/** Holds wildcard subdomains that lead to ever new ones. A host counts once, when the first link to it passes. */
export const endlessHosts: TrapDetector<State> = {
  name: 'endlessHosts',
  setting: 'endlessHosts',
  initial: (tables) => new State(tables),
  judgeSubdomain(state, url, referrer, model) {
    const { settings } = model;
    const id = hashText(url.hostname);
    if (state.generations.has(id)) return undefined;
    const generation = 1 + state.generations.get(hashText(referrer === null ? '' : splitUrl(referrer).hostname));
    const domain = editDomain(state);
    const { hosts, stage } = domain;
    const mayProbe = stage !== 'cleared' && settings.probes;
    const held =
      generation > 1 && hosts >= (mayProbe || isCopying(domain, model) ? settings.hostRun : settings.ceiling);
    if (held || (generation > 1 && hosts >= flagThreshold(settings))) {
      const record = openDetection(domain, model, url.key, referrer);
      if (held && stage === 'watched' && mayProbe) probeMadeUpHosts(state, model, url);
      else model.detections.report(record, held ? 'held' : 'flagged');
    }
    domain.holding ||= held;
    if (held) return { reason: 'endless-hosts', evidence: { hosts }, detection: 0, group: model.group('hosts') };
    state.generations.set(id, generation);
    if (generation > 1) domain.hosts++;
    return undefined;
  },
  observeSubdomain(state, wording, model) {
    const domain = editDomain(state);
    const wasCopying = isCopying(domain, model);
    domain.copies = state.firstPages.increment(wording) > 1 ? domain.copies + 1 : 0;
    if (wasCopying && domain.copies === 0 && domain.holding && domain.stage === 'cleared') release(domain, model);
  },
  heldGroups: (_, model) => [model.group('hosts')],
};
