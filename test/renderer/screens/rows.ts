import type { PatternRow } from '../../../shared/progress.ts';
import { noCounts, type Counts } from '../../../shared/urls.ts';

export function pattern(
  host: string,
  path: string,
  counts: Partial<Counts>,
  rest: Partial<PatternRow> = {},
): PatternRow {
  return {
    host,
    pattern: host + path,
    counts: { ...noCounts(), ...counts },
    revisits: 0,
    growth: 1,
    yield: null,
    ...rest,
  };
}
