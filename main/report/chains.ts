import { bare, found, type Found } from './found.ts';
import { selected, type ReportSource } from './source.ts';
import type { Selected } from './storage.ts';

type Step = Selected<'redirects'>;

const destinationOf = ({ evidence }: Step): string => String((JSON.parse(evidence ?? '{}') as { to?: string }).to);

/** Each chain of redirects once, from its start. One that runs into a loop is a broken link instead. */
export async function redirectChains(source: ReportSource): Promise<Found[]> {
  const steps = new Map<number, Step>();
  for await (const batch of selected(source, 'redirects')) for (const step of batch) steps.set(step.id, step);
  const targets = new Set([...steps.values()].map(({ target }) => target));
  return [...steps.values()].flatMap((start) => {
    if (targets.has(start.id)) return [];
    const passed = new Set([start]);
    for (const { target } of passed) {
      const next = steps.get(target);
      if (next) passed.add(next);
    }
    const way = [...passed];
    if (way.length < 2 || way.some(({ state }) => state !== 'redirected')) return [];
    return found('redirect-chains', start, { hops: way.length }, async (limit) =>
      bare(way.slice(0, limit).map(destinationOf), way.length),
    );
  });
}
