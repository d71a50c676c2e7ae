import fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1994) });

// A proxy of this machine must not get the tests' requests.
for (const name of Object.keys(process.env))
  if (/^(https?|no)_proxy$/i.test(name)) Reflect.deleteProperty(process.env, name);

// No test may touch the library of the person who runs it.
const home = mkdtempSync(join(tmpdir(), 'crawldeck-home-'));
process.env.CRAWLDECK_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
