#!/usr/bin/env node
import { startSpareWorker } from '../service/reading/workers.ts';

const COMMANDS_THAT_CRAWL = ['crawl', 'resume', 'recrawl', 'demo'];

// The first reading thread starts on another core while the rest of the program is loaded.
if (COMMANDS_THAT_CRAWL.includes(process.argv[2] ?? '')) startSpareWorker();
await import('./program.ts');
