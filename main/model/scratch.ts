/** A sorted map on disk, for what a job must remember of every record however many there are. Values are JSON. */
export interface ScratchTable<Value> {
  get(key: string): Value | undefined;
  has(key: string): boolean;
  set(key: string, value: Value): void;
  /** Keeps the value that the key has already. True if it had none. */
  add(key: string, value: Value): boolean;
  delete(key: string): void;
  /** Those whose key begins with `prefix`, in the order of their UTF-8 bytes. They are read `rowsPerRead` at a time. */
  entries(prefix?: string, rowsPerRead?: number): Generator<[key: string, value: Value]>;
}

/** Temporary tables. Nothing of them outlasts `close`, or the process. */
export interface Scratch {
  table<Value>(): ScratchTable<Value>;
  close(): void;
}

/** A whole number as a part of a key, so that it sorts by value. */
export const sortable = (number: number): string => String(number).padStart(16, '0');
