// The entry of the process that looks names up for resolver.ts, built to dist/lookup-process.js.
import { lookup } from 'node:dns/promises';

process.on('message', (hostname: string) => {
  const answer = (addresses: unknown[]): unknown => process.send?.([hostname, addresses]);
  lookup(hostname, { all: true }).then(answer, () => answer([]));
});
// An ordinary exit would wait for the look-ups that are under way.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
