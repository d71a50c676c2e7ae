import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';

const retained = new Map<string, unknown>();

/** Like `useState`, but with a key the value outlives the component, as a filter does a change of screen. */
export function useRetainedState<Value>(
  key: string | undefined,
  initial: Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const [value, setValue] = useState(() => (key && retained.has(key) ? (retained.get(key) as Value) : initial));
  useEffect(() => {
    if (key) retained.set(key, value);
  }, [key, value]);
  return [value, setValue];
}
