import type { CostRow, Costs } from '../../../shared/costs.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { needsReview } from '../../features/traps/trap-rows.ts';

/** A trap to review, with its recent requests if it had any, or a section that swells and is no known trap. */
export type Concern = { id: string } & ({ trap: TrapRow; cost?: CostRow } | { trap?: undefined; cost: CostRow });

/** The patterns, and each swelling host that none of them explains: filters in the path make hundreds of small ones. */
export function rowsToWatch({ patterns, hosts }: Pick<Costs, 'patterns' | 'hosts'>): CostRow[] {
  const explained = new Set(patterns.filter(({ swelling, trap }) => swelling || trap).map(({ host }) => host));
  return [...patterns, ...hosts.filter(({ swelling, host }) => swelling && !explained.has(host))];
}

/** Costliest first: by the requests wasted lately, then by those made lately, then by those made in all. */
export function listConcerns(traps: TrapRow[], costs: CostRow[]): Concern[] {
  const concerns: Concern[] = [
    ...traps
      .filter(needsReview)
      .map((trap) => ({ id: trap.id, trap, cost: costs.find((row) => row.trap === trap.id) })),
    ...costs.filter(({ swelling, trap }) => swelling && trap === null).map((cost) => ({ id: cost.rule, cost })),
  ];
  const figures = ({ trap, cost }: Concern): number[] => [cost?.wasted ?? 0, cost?.requests ?? 0, trap?.fetched ?? 0];
  return concerns.sort((a, b) => {
    const differences = figures(b).map((figure, index) => figure - (figures(a)[index] ?? 0));
    return differences.find(Boolean) ?? a.id.localeCompare(b.id);
  });
}
