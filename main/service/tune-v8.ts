import { setFlagsFromString } from 'node:v8';

/** The V8 of Node.js 20. Later versions have a cheap optimising tier, and warn about the flag below. */
const V8_WITHOUT_MAGLEV = '11.3.';

/** Holds for the whole process, the reading threads included. */
export function tuneV8(): void {
  // On a machine with much memory, V8 would let a heap grow to four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=25');
  // Otherwise a quarter of a short crawl's CPU time goes into optimising code that runs too seldom to repay it.
  if (process.versions.v8.startsWith(V8_WITHOUT_MAGLEV)) setFlagsFromString('--interrupt-budget=500000');
}
