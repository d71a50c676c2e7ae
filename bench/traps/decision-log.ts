import type { Candidate, Detectors, Judgement, Observation } from '../../main/crawl/traps/model/boundary.ts';

/** Wraps the detectors so that each decision adds a line to `decisions`. A line's first word says what it is. */
export function logDecisions(inner: Detectors) {
  const decisions: string[] = [];
  const log = (...parts: unknown[]) =>
    decisions.push(parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join(' '));

  function logJudgement(when: 'link' | 'queue' | 'fetch', { key }: { key: string }, judgement: Judgement) {
    if (judgement.hold)
      log('hold', when, key, judgement.reason, judgement.evidence, judgement.group, judgement.detection);
    else log('pass', when, key, judgement.penalty);
    return judgement;
  }

  const detectors = {
    load: inner.load.bind(inner),
    probed: inner.probed.bind(inner),
    hostIdle: inner.hostIdle.bind(inner),
    takeNewHolds: inner.takeNewHolds.bind(inner),
    review(candidate: Omit<Candidate, 'penalty'>) {
      const judgement = inner.review(candidate);
      return judgement && logJudgement('queue', candidate, judgement);
    },
    judgeLink: (candidate: Candidate) => logJudgement('link', candidate, inner.judgeLink(candidate)),
    judgeFetch: (candidate: Candidate) => logJudgement('fetch', candidate, inner.judgeFetch(candidate)),
    observe(observation: Observation) {
      const { key } = observation;
      const assessment = inner.observe(observation);
      const slowdown = inner.slowdown(new URL(key).hostname).toFixed(3);
      log('request', key, assessment.isNovel ? 'novel' : 'redundant', slowdown, assessment.lineage);
      if (assessment.exclude) log('exclude', key, assessment.exclude);
      return assessment;
    },
    takeFindings() {
      const findings = inner.takeFindings();
      for (const detection of findings.detections) log('detection', detection);
      for (const { group, limit } of findings.release) log('release', group, limit);
      for (const { url, purpose } of findings.probes) log('request', url, purpose);
      for (const key of findings.errorPages) log('exclude', key, { reason: 'soft-404' });
      for (const key of findings.emptyPages) log('exclude', key, { reason: 'empty-page' });
      for (const { key, of } of findings.nearCopies) log('exclude', key, { reason: 'near-copy', of });
      return findings;
    },
  };
  return { detectors, decisions };
}
