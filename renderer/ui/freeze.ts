import { useState, type DOMAttributes } from 'react';

/** The `frozen` rows in their order, each replaced by its latest version if there is one. */
export function keepOrder<Row>(frozen: Row[], latest: Row[], keyOf: (row: Row) => string): Row[] {
  const fresh = new Map(latest.map((row) => [keyOf(row), row]));
  return frozen.map((row) => fresh.get(keyOf(row)) ?? row);
}

/** `value`, except that while `frozen` it stays what it was. */
export function useFrozen<Value>(value: Value, frozen: boolean): Value {
  const [kept, setKept] = useState<{ value: Value } | null>(null);
  if (frozen !== (kept !== null)) setKept(frozen ? { value } : null);
  return frozen && kept ? kept.value : value;
}

/** Whether the pointer or the keyboard focus is in an element. Live lists freeze then, to be easy to click. */
export function useHoverOrFocus(): [inUse: boolean, handlers: DOMAttributes<HTMLElement>] {
  const [hovered, setHovered] = useState(false);
  const [focused, setFocused] = useState(false);
  return [
    hovered || focused,
    {
      onPointerMove: () => setHovered(true),
      onPointerLeave: ({ currentTarget }) => {
        setHovered(false);
        // A focused row that was scrolled away is removed without a blur.
        setFocused(currentTarget.matches(':has(:focus-visible)'));
      },
      onFocus: ({ target }) => setFocused(target.matches(':focus-visible')),
      onBlur: () => setFocused(false),
    },
  ];
}
