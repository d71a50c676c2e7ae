import { setFlagsFromString } from 'node:v8';

/** Tunes V8 for a process that crawls. The flags hold for all its threads. */
export function setEngineFlags(): void {
  // On a machine with much memory, V8 would let a heap grow to four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=40');
}
