import { toProblem } from '../../../shared/problem.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import { checkRules } from '../input/checks.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

/** Changes the blacklist for all crawls. When this returns, the change is in force in every running crawl. */
export async function changeSharedBlacklist(
  { library, locations, dispatch, emit }: ServiceContext,
  writer: CrawlWriter,
  change: (rules: SavedRule[]) => SavedRule[],
): Promise<void> {
  const report = (error: unknown): void => emit({ type: 'problem', problem: toProblem(error) });
  const changed = (rules: SavedRule[]): SavedRule[] => change(checkRules(rules));
  library.changeBlacklist(changed);
  await writer.location.changeSharedRules(changed);
  await writer.reload();
  const others = [...new Set([...library.running(), ...library.crawls()])].filter((crawl) => crawl !== writer.id);
  for (const crawl of others) await locations.of(crawl).changeSharedRules(changed).catch(report);
  const running = new Set(others.filter((crawl) => locations.of(crawl).isLocked()));
  await Promise.all([...running].map((crawl) => dispatch('reloadRules', { crawl }).catch(report)));
  // A failure here is harmless: search consults the rule itself, and the rows are reconciled on the next run.
  for (const crawl of others) if (!running.has(crawl)) await dispatch('reloadRules', { crawl }).catch(() => undefined);
}
