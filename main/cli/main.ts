#!/usr/bin/env node
import { startReadingThread } from '../service/reading/prestart.ts';

const COMMANDS_THAT_CRAWL = ['crawl', 'resume', 'recrawl', 'demo'];

// The first reading thread starts on another core while the rest of the program is loaded.
if (COMMANDS_THAT_CRAWL.includes(process.argv[2] ?? '')) startReadingThread();
await import('./program.ts');
