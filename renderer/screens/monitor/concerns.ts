import type { CostRow } from '../../../shared/costs.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { needsReview } from '../../features/traps/trap-rows.ts';

/** A trap to review, with its recent requests if it had any, or a section that swells and is no known trap. */
export type Concern = { id: string } & ({ trap: TrapRow; cost?: CostRow } | { trap?: undefined; cost: CostRow });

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
