// Fetches and follows with spider-rs, and keeps nothing. Argument: a file of roots. It has no option for the concurrency.
import { readFileSync } from 'node:fs';
import { Website } from '@spider-rs/spider-rs';

/** A crawl that stalls is ended, and counted by the pages that it has reached. */
const MAX_MS = 120_000;

const roots = readFileSync(process.argv[2], 'utf8').trim().split('\n');
setTimeout(() => process.exit(), MAX_MS);
await Promise.all(roots.map((root) => new Website(root).withWhitelistUrl([root]).build().crawl()));
process.exit();
