import { useState, type DOMAttributes } from 'react';

/** The rows as they stood, in that order, each with its latest values. */
export function keepOrder<Row>(stood: Row[], latest: Row[], keyOf: (row: Row) => string): Row[] {
  const fresh = new Map(latest.map((row) => [keyOf(row), row]));
  return stood.map((row) => fresh.get(keyOf(row)) ?? row);
}

/** `value`, except that while `frozen` it stays what it was. */
export function useFrozen<Value>(value: Value, frozen: boolean): Value {
  const [kept, setKept] = useState<{ value: Value } | null>(null);
  if (frozen !== (kept !== null)) setKept(frozen ? { value } : null);
  return frozen && kept ? kept.value : value;
}

/** Whether the pointer or the keyboard is in an element, so that what is in it should not move. */
export function useAttention(): [attended: boolean, handlers: DOMAttributes<HTMLElement>] {
  const [pointed, setPointed] = useState(false);
  const [focused, setFocused] = useState(false);
  return [
    pointed || focused,
    {
      onPointerMove: () => setPointed(true),
      onPointerLeave: ({ currentTarget }) => {
        setPointed(false);
        // A focused row that was scrolled away is removed without a blur.
        setFocused(currentTarget.matches(':has(:focus-visible)'));
      },
      onFocus: ({ target }) => setFocused(target.matches(':focus-visible')),
      onBlur: () => setFocused(false),
    },
  ];
}
