// `npx tsx bench/traps/record.ts [FOLDER]`: simulates the benchmark's sites and records the detectors' decisions anew.
// `git diff` then lists the sites whose decisions changed. FOLDER gets each site's full log, to compare two runs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordedSites, RECORDING, summaryOf, titleOf } from './recording.ts';
import { simulateSite } from './simulate.ts';

const [folder] = process.argv.slice(2);
if (folder) mkdirSync(folder, { recursive: true });

const summaries: string[] = [];
for (const { seed, site } of recordedSites([1])) {
  const { decisions } = await simulateSite(site);
  if (folder) writeFileSync(join(folder, titleOf(seed, site)), `${decisions.join('\n')}\n`);
  summaries.push(summaryOf(titleOf(seed, site), decisions));
}
writeFileSync(RECORDING, `${summaries.join('\n')}\n`);
console.log(`Recorded ${summaries.length} sites.`);
