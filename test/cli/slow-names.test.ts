import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

/**
 * Stands in for the system's resolver in every Node.js process. A slow name blocks one of libuv's threads for good, as
 * a real look-up does for its ten seconds; a healthy name needs a thread for a moment.
 */
const RESOLVER = `
  const { open, stat } = require('node:fs/promises');
  require('node:dns/promises').lookup = (name) =>
    name.startsWith('slow') ? open(process.env.PIPE) : stat('.').then(() => [{ address: '127.0.0.1', family: 4 }]);
  require('node:module').syncBuiltinESMExports();`;

test.skipIf(process.platform === 'win32')(
  'names that do not resolve hold up neither other hosts nor the exit',
  async () => {
    const folder = scratchFolder();
    const [preload, pipe] = [join(folder, 'resolver.cjs'), join(folder, 'pipe')];
    writeFileSync(preload, RESOLVER);
    execFileSync('mkfifo', [pipe]);
    const site = await serveSite({ '/': linksTo('/inner'), '/inner': linksTo() });
    const roots = [...Array.from({ length: 12 }, (_, i) => `slow${i}`), 'healthy'].map(
      (name) => `http://${name}.test:${site.port}/`,
    );

    const { child, done } = startCli(['crawl', ...roots, '--delay', '0', '--data', join(folder, 'crawl')], {
      NODE_OPTIONS: `--require ${preload}`,
      PIPE: pipe,
    });
    await expect.poll(() => site.pageRequests, { timeout: 60_000 }).toEqual(['/', '/inner']);
    child.kill('SIGINT');

    expect((await done).code).toBe(130);
  },
);
