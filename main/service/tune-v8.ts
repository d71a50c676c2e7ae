import { setFlagsFromString } from 'node:v8';

/** The V8 of Node.js 20. Later versions have a cheap optimising tier, and warn about the flags below. */
const V8_WITHOUT_MAGLEV = '11.3.';

/** Holds for the whole process, the reading threads included. */
export function tuneV8(): void {
  // On a machine with much memory, V8 would let a heap grow to four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=25');
  if (!process.versions.v8.startsWith(V8_WITHOUT_MAGLEV)) return;
  // Otherwise a quarter of a short crawl's CPU time goes into optimising code that runs too seldom to repay it.
  setFlagsFromString('--interrupt-budget=500000');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // V8 often takes the short-lived objects of a scan of all URLs for lasting ones, which doubles the scan's time.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
