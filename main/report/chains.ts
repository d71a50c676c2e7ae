import { lazyFinding, withoutAnchorText, type LazyFinding } from './lazy-finding.ts';
import { batchesOf, type ReportSource } from './source.ts';
import type { Selected } from './storage.ts';

type Hop = Selected<'redirects'>;

const destinationOf = ({ evidence }: Hop): string => String((JSON.parse(evidence ?? '{}') as { to?: string }).to);

/** Each chain of redirects once, from its start. One that runs into a loop is a broken link instead. */
export async function redirectChains(source: ReportSource): Promise<LazyFinding[]> {
  const hops = new Map<number, Hop>();
  for await (const batch of batchesOf(source, 'redirects')) for (const hop of batch) hops.set(hop.id, hop);
  const targets = new Set([...hops.values()].map(({ target }) => target));
  return [...hops.values()].flatMap((start) => {
    if (targets.has(start.id)) return [];
    // The loop also visits what it adds, and a Set takes each hop of a redirect loop only once.
    const visited = new Set([start]);
    for (const { target } of visited) {
      const next = hops.get(target);
      if (next) visited.add(next);
    }
    const chain = [...visited];
    if (chain.length < 2 || chain.some(({ state }) => state !== 'redirected')) return [];
    return lazyFinding('redirect-chains', start, { hops: chain.length }, async (limit) =>
      withoutAnchorText(chain.slice(0, limit).map(destinationOf), chain.length),
    );
  });
}
