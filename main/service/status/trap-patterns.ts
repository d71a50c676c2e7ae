// Which of a host's URL patterns a detection stands for.
import type { PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { needsReview } from '../../../shared/trap-standing.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { parsePattern } from '../../url/pattern.ts';

/** A host's patterns are read with the longest queues first, so those past this many have next to none. */
const MAX_PATTERNS_PER_HOST = 2000;

const EXAMPLES: Record<string, string> = { n: '1', date: '2001-02-03', id: 'a1b2c3d4e5f6a7b8' };

/** A URL that the pattern matches. */
const exampleOf = (pattern: string): string =>
  `http://${pattern.replace('&{...}', '').replace(/\{([^}]*)\}/g, (_, kind: string) => EXAMPLES[kind] ?? 'x')}`;

type Section = Pick<PatternRow, 'host' | 'pattern'> & { held: number };

/**
 * Finds the trap that a pattern lies in, the narrowest if there are several. A trap's pattern may be as wide as its
 * host, as a session token's is, so a match counts only if URLs are held there or the trap has no real pages.
 */
export function trapFinder(traps: TrapRow[]): (section: Section) => TrapRow | undefined {
  const byHost = new Map<string, { trap: TrapRow; covers(section: Section): boolean }[]>();
  for (const trap of traps.toSorted((a, b) => b.pattern.length - a.pattern.length)) {
    if (!needsReview(trap)) continue;
    const [wide, narrow] = [
      parsePattern(trap.pattern),
      trap.takesRealPages ? undefined : parsePattern(trap.suggestedRule),
    ];
    const covers = ({ pattern, held }: Section): boolean =>
      (held > 0 ? wide : narrow)?.matches(exampleOf(pattern)) ?? false;
    byHost.set(trap.host, [...(byHost.get(trap.host) ?? []), { trap, covers }]);
  }
  return (section) => {
    const own = byHost.get(section.host) ?? [];
    return (own.find(({ trap }) => trap.pattern === section.pattern) ?? own.find(({ covers }) => covers(section)))
      ?.trap;
  };
}

/** Adds to each trap how many URLs of its patterns are still to be fetched. */
export async function withQueues(views: StoreViews, traps: TrapRow[]): Promise<TrapRow[]> {
  const trapOf = trapFinder(traps);
  const queued = new Map<TrapRow | undefined, number>();
  for (const host of new Set(traps.filter(needsReview).map((trap) => trap.host))) {
    const counts = (await views.host(host))?.counts;
    if (!counts || counts.queued + counts.fetching === 0) continue;
    for (const row of (await views.patterns(host, 'waiting', { offset: 0, limit: MAX_PATTERNS_PER_HOST })).rows) {
      const urls = row.counts.queued + row.counts.fetching;
      const trap = urls > 0 ? trapOf({ ...row, held: row.counts.held }) : undefined;
      queued.set(trap, (queued.get(trap) ?? 0) + urls);
    }
  }
  return traps.map((trap) => ({ ...trap, queued: queued.get(trap) ?? 0 }));
}
