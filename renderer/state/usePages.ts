import { useState } from 'react';

export interface Pages {
  /** Where the page starts; undefined for the first. */
  cursor: number | undefined;
  number: number;
  forward: (cursor: number) => void;
  back: () => void;
}

/** The way through a paged list. It starts over when one of `filters` changes. */
export function usePages(...filters: unknown[]): Pages {
  const key = JSON.stringify(filters);
  const [trail, setTrail] = useState({ key, cursors: [] as number[] });
  if (trail.key !== key) setTrail({ key, cursors: [] });
  const { cursors } = trail;
  return {
    cursor: cursors.at(-1),
    number: cursors.length + 1,
    forward: (cursor) => setTrail({ key, cursors: [...cursors, cursor] }),
    back: () => setTrail({ key, cursors: cursors.slice(0, -1) }),
  };
}

/** The next page's start, for a list that is paged by offset. */
export function nextOffset({ cursor = 0 }: Pages, size: number, total = 0): number | null {
  return cursor + size < total ? cursor + size : null;
}
