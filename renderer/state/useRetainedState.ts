import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';

const kept = new Map<string, unknown>();

/** State that is found again under its key when a screen is returned to. With no key it is ordinary state. */
export function useKept<Value>(key: string | undefined, initial: Value): [Value, Dispatch<SetStateAction<Value>>] {
  const [value, setValue] = useState(() => (key && kept.has(key) ? (kept.get(key) as Value) : initial));
  useEffect(() => {
    if (key) kept.set(key, value);
  }, [key, value]);
  return [value, setValue];
}
