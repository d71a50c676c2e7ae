import { useState } from 'react';

export interface Pages {
  /** Where the page starts; undefined for the first. */
  cursor: number | undefined;
  number: number;
  forward: (cursor: number) => void;
  back: () => void;
}

/** The current page of a list, whose cursor goes into the query's input. A change in `filters` returns to page 1. */
export function usePages(...filters: unknown[]): Pages {
  const key = JSON.stringify(filters);
  const [visited, setVisited] = useState({ key, cursors: [] as number[] });
  if (visited.key !== key) setVisited({ key, cursors: [] });
  const { cursors } = visited;
  return {
    cursor: cursors.at(-1),
    number: cursors.length + 1,
    forward: (cursor) => setVisited({ key, cursors: [...cursors, cursor] }),
    back: () => setVisited({ key, cursors: cursors.slice(0, -1) }),
  };
}

/** The next page's start, for a list that is paged by offset. */
export function nextOffset({ cursor = 0 }: Pages, size: number, total = 0): number | null {
  return cursor + size < total ? cursor + size : null;
}
