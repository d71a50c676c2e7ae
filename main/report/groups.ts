import type { Finding } from '../../shared/report.ts';
import type { AuditedUrl } from '../store/archive-views.ts';
import { redirects, relate, unrelated, type Related } from './holders.ts';

type Member = Pick<AuditedUrl, 'url' | 'status'>;

/** The faults that lie between URLs, and so are known only once all have been seen. */
export class Groups {
  private readonly pages = new Map<number, Member>();
  private readonly copies = new Map<number, Related>();
  private readonly titles = new Map<string, Member[]>();
  private readonly steps = new Map<number, Member & { target: number; to: string; loops: boolean }>();

  add(found: AuditedUrl): void {
    const { id, url, state, status, copyOf, target, evidence } = found;
    const member = { url, status };
    if (state === 'indexed') this.pages.set(id, member);
    if (state === 'duplicate' && copyOf !== null) {
      const copies = this.copies.get(copyOf) ?? unrelated();
      this.copies.set(copyOf, copies);
      relate(copies, url);
    }
    if (redirects(found) && target !== null)
      this.steps.set(id, { ...member, target, to: String(evidence?.to), loops: state !== 'redirected' });
  }

  addTitle({ url, status, title }: AuditedUrl): void {
    if (title && !this.titles.get(title)?.push({ url, status })) this.titles.set(title, [{ url, status }]);
  }

  *findings(): Generator<Finding> {
    yield* this.chains();
    for (const [id, copies] of this.copies) {
      const original = this.pages.get(id);
      if (original)
        yield { kind: 'copies', ...original, reason: null, facts: { pages: copies.relatedTotal + 1 }, ...copies };
    }
    for (const [title, [first, ...others]] of this.titles) {
      if (!first || others.length === 0) continue;
      const same = unrelated();
      for (const { url } of others) relate(same, url);
      yield { kind: 'repeated-titles', ...first, reason: null, facts: { title, pages: others.length + 1 }, ...same };
    }
  }

  /** Each chain once, from its start. One that runs into a loop is a broken link instead. */
  private *chains(): Generator<Finding> {
    const targets = new Set([...this.steps.values()].map(({ target }) => target));
    for (const [id, start] of this.steps) {
      if (targets.has(id)) continue;
      const way = new Set([start]);
      for (const { target } of way) {
        const next = this.steps.get(target);
        if (next) way.add(next);
      }
      if (way.size < 2 || [...way].some(({ loops }) => loops)) continue;
      const chain = unrelated();
      for (const { to } of way) relate(chain, to);
      yield {
        kind: 'redirect-chains',
        url: start.url,
        status: start.status,
        reason: null,
        facts: { hops: way.size },
        ...chain,
      };
    }
  }
}
