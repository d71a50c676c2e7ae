import type { Input, Output } from '../../shared/commands.ts';
import { FIRST_ANSWER_MS } from '../../shared/progress.ts';
import { useQuery, type Query } from './useQuery.ts';

type LongName = 'previewBlock' | 'listUrls' | 'listLog';

/** For what may take a pass over a large crawl: first what is found at once, with `complete` false, and then all. */
export function useLongQuery<Name extends LongName>(
  name: Name,
  input: Input<Name> | null,
  { everyMs, afterMs }: { everyMs?: number; afterMs?: number } = {},
): Query<Output<Name>> {
  const hurried = input && { ...input, withinMs: FIRST_ANSWER_MS };
  const first = useQuery(name, hurried, { everyMs, afterMs, pollWhile: ({ complete }) => complete !== false });
  const whole = useQuery(name, !first.pending && first.data?.complete === false ? input : null, { everyMs });
  return !whole.pending && (whole.data ?? whole.problem) ? whole : first;
}
