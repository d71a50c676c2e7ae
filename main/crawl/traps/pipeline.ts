import { listDetectors } from './detectors/list.ts';
import { hashText, mix } from './features/hash.ts';
import { cachedPatternOf, domainOf, featuresOf, type UrlFeatures } from './features/url.ts';
import { HostPipeline } from './host-pipeline.ts';
import type { CrawlContext } from './model/base.ts';
import type { Detectors, DetectorsSetup, Judgement } from './model/boundary.ts';
import type { TrapDetector } from './model/detector.ts';
import { decodeLineage, type ParentPage } from './model/lineage.ts';
import { Outbox } from './model/outbox.ts';
import { HostCache } from './state/host-cache.ts';

const hashOf = (settings: object): number => hashText(JSON.stringify(Object.entries(settings).sort()));

/** The detectors of one crawl. Each call goes to the pipeline of its host, and for a subdomain to its domain's too. */
export function createDetectors(setup: DetectorsSetup, detectors: TrapDetector[] = listDetectors()): Detectors {
  const outbox = new Outbox();
  const crawl: CrawlContext = { settings: setup.settings, settingsHash: hashOf(setup.settings), outbox };
  const hosts = new HostCache(setup.loadState, (name, state) => new HostPipeline(name, crawl, state, detectors));
  const use = (name: string): HostPipeline => hosts.edit(name).applySettings();
  const hasDetections = (name: string): boolean => Boolean(hosts.peek(name)?.host.detections.records.size);
  // All links of a page come with the same lineage, so the last one is kept decoded.
  let last: { lineage: string | null; parent: ParentPage | null } = { lineage: null, parent: null };
  let unobserved = 0;

  function parentOf(url: UrlFeatures, lineage: string | null): ParentPage | null {
    if (lineage !== last.lineage) last = { lineage, parent: decodeLineage(lineage) };
    return last.parent?.url.hostname === url.hostname ? last.parent : null;
  }

  function judgeSubdomain(url: UrlFeatures, parent: ParentPage | null, referrer: string | null): Judgement | undefined {
    const domain = parent ? undefined : domainOf(url.hostname);
    return domain === undefined ? undefined : use(domain).judgeSubdomain(url, referrer);
  }

  /** A host whose URLs are all held gets no other call, so new settings must be brought to it. */
  function refresh(name: string): void {
    if (hasDetections(name) && hosts.peek(name)?.hasOtherSettings()) use(name);
  }

  return {
    async load(hostname) {
      for (const name of [hostname, domainOf(hostname)]) {
        if (name === undefined || (name === hostname && setup.holds?.(name) === false)) continue;
        await hosts.load(name);
        refresh(name);
      }
    },
    patternOf: cachedPatternOf,
    judgeLink({ key, lineage, referrer }) {
      const url = featuresOf(key);
      const parent = parentOf(url, lineage);
      const isAnothersHost = setup.holds && !parent && !hosts.peek(url.hostname);
      const hold = judgeSubdomain(url, parent, referrer);
      return hold ?? (isAnothersHost ? { hold: false, penalty: 0 } : use(url.hostname).judgeLink(url, parent));
    },
    judgeFetch({ key, lineage, referrer, penalty }) {
      const url = featuresOf(key);
      const parent = parentOf(url, lineage);
      return judgeSubdomain(url, parent, referrer) ?? use(url.hostname).judgeFetch(url, parent, penalty);
    },
    takeNewHolds: (hostname) => hosts.peek(hostname)?.takeNewHolds() ?? false,
    review({ key, lineage }) {
      const url = featuresOf(key);
      return use(url.hostname).review(url, parentOf(url, lineage));
    },
    observe(observation) {
      const url = featuresOf(observation.key);
      const pipeline = use(url.hostname);
      const domain = pipeline.host.patterns.stats.size === 0 ? domainOf(url.hostname) : undefined;
      if (domain && observation.page)
        use(domain).observeSubdomain(observation.page.fingerprints.outline.reduce(mix, 0));
      return pipeline.observe(url, parentOf(url, observation.lineage), observation);
    },
    countRequest(key) {
      const { hostname } = featuresOf(key);
      if (hosts.peek(hostname)) hosts.edit(hostname).countRequest(hashText(`${++unobserved} ${key}`), key);
    },
    probed({ tag, url }, result) {
      const waiting = outbox.awaited.get(tag);
      if (!waiting) return;
      outbox.awaited.delete(tag);
      const pipeline = hosts.edit(waiting.hostname);
      if (result !== 'not-allowed') pipeline.countRequest(hashText(`${tag} ${url}`), url);
      waiting.receive(result);
    },
    hostIdle: (hostname) => (hasDetections(hostname) ? use(hostname).idle() : undefined),
    slowdown: (hostname) => hosts.peek(hostname)?.slowdown() ?? 1,
    takeFindings: () => outbox.take(),
    takeState: () => hosts.save([...outbox.awaited.values()].map(({ hostname }) => hostname)),
    forget: (hostname) => hosts.forget(hostname),
    configure(settings) {
      Object.assign(crawl, { settings, settingsHash: hashOf(settings) });
      hosts.names().forEach(refresh);
    },
  };
}
