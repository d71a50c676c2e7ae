import { useEffect, useState } from 'react';

/** The marks of each match. One that crosses a tag has several. */
function matchesIn(page: Document): Element[][] {
  const matches: Element[][] = [];
  for (const mark of page.querySelectorAll('mark')) {
    if (mark.classList.contains('continued')) matches.at(-1)?.push(mark);
    else matches.push([mark]);
  }
  return matches;
}

export interface Matches {
  page: Document | null;
  count: number;
  /** From 0. */
  current: number;
  /** Moves forwards or back, and wraps round at either end. */
  step: (by: 1 | -1) => void;
  /** Call it with the frame's document, once that has loaded. */
  read: (page: Document | null) => void;
}

/** The matches in a cached copy. The copy runs no scripts, so the window scrolls it and colours the current one. */
export function useMatches(): Matches {
  const [{ page, matches, steps }, setState] = useState({
    page: null as Document | null,
    matches: [] as Element[][],
    steps: 0,
  });
  const count = matches.length;
  const current = count && ((steps % count) + count) % count;
  // It depends on `steps`, so that a step returns to a lone match that was scrolled away.
  useEffect(() => {
    const marks = matches[current] ?? [];
    for (const mark of marks) mark.classList.add('current');
    marks[0]?.scrollIntoView({ block: 'center', inline: 'nearest' });
    return () => marks.forEach((mark) => mark.classList.remove('current'));
  }, [matches, current, steps]);
  return {
    page,
    count,
    current,
    step: (by) => setState((state) => ({ ...state, steps: state.steps + by })),
    read: (loaded) => setState({ page: loaded, matches: loaded ? matchesIn(loaded) : [], steps: 0 }),
  };
}
