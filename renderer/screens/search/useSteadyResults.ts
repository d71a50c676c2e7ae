import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { SearchAnswer } from '../../../shared/search.ts';
import { useChangedAt } from '../../state/live.ts';
import { isSameList, withoutMoving } from './steady-results.ts';

interface Held {
  request: string;
  /** When the latest answer arrived. */
  at: number;
  shown: SearchAnswer;
}

interface SteadyResults {
  shown: SearchAnswer | undefined;
  /** Set while the latest answer has other results, or another order. */
  showLatest: (() => void) | undefined;
}

/**
 * Keeps a list still while a crawl brings newer answers to the same `request`. What the operator does, such as a block,
 * shows at once.
 */
export function useSteadyResults(
  { data, dataUpdatedAt: at, isPlaceholderData }: UseQueryResult<SearchAnswer>,
  request: string,
  pageSize: number,
): SteadyResults {
  const changedAt = useChangedAt();
  const [held, setHeld] = useState<Held | null>(null);
  if (!data) {
    if (held) setHeld(null);
    return { shown: undefined, showLatest: undefined };
  }
  // The last request's list stays until this one's answer comes.
  if (isPlaceholderData) return { shown: held?.shown, showLatest: undefined };

  let shown = held?.request === request ? held.shown : data;
  if (held?.request !== request || held.at !== at) {
    const followsChange = held !== null && held.at <= changedAt;
    shown = followsChange ? data : withoutMoving(shown, data, pageSize);
    setHeld({ request, at, shown });
  }
  return { shown, showLatest: isSameList(shown, data) ? undefined : () => setHeld({ request, at, shown: data }) };
}
