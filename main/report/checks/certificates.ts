import { MIN_CERTIFICATE_DAYS } from '../../../shared/report.ts';
import { originOf } from '../../url/canonical.ts';
import { lazyFinding, type LazyFinding } from '../lazy-finding.ts';
import type { Site } from '../site/site.ts';

const DAY_MS = 86_400_000;

/** Counted from the last visit and not from today: the certificate of an old crawl may have been renewed long since. */
export function* certificates(site: Site): Generator<LazyFinding> {
  const ends = new Map(site.certificates.map(({ origin, endsAt }) => [origin, endsAt]));
  const visits = new Map<string, number>();
  for (const { key, fetchedAt, status } of ends.size > 0 ? site.all : [])
    if (fetchedAt && status) visits.set(originOf(key), Math.max(fetchedAt, visits.get(originOf(key)) ?? 0));
  for (const [origin, endsAt] of ends) {
    const days = Math.floor((endsAt - (visits.get(origin) ?? -Infinity)) / DAY_MS);
    const date = new Date(endsAt).toISOString().slice(0, 10);
    if (days < MIN_CERTIFICATE_DAYS) yield lazyFinding('expiring-certificates', { url: `${origin}/` }, { date, days });
  }
}
