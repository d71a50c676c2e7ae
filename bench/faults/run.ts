// `npm run bench:faults [-- NAME... --seed TEXT]`: disturbs crawls, and checks that each still ends whole.
import { parseArgs } from 'node:util';
import { ALL_FAULTS, SIZES, tryFault } from './faults.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const table: Record<string, object> = {};

for (const name of positionals.length > 0 ? positionals : Object.keys(ALL_FAULTS)) {
  if (!ALL_FAULTS[name])
    throw new Error(`There is no fault "${name}". Choose from: ${Object.keys(ALL_FAULTS).join(' ')}`);
  const started = performance.now();
  const { wrong, askedTwice } = await tryFault(name, SIZES.full, values.seed);
  for (const line of wrong.slice(0, 10)) console.error(`${name}: ${line}`);
  if (wrong.length > 0) process.exitCode = 1;
  table[name] = {
    wrong: wrong.length,
    'asked twice': askedTwice,
    seconds: Math.round((performance.now() - started) / 1000),
  };
}
console.table(table);
