import { CrawldeckError } from '../../../shared/problem.ts';
import { findingName, type Dismissal, type FindingStanding, type SavedDismissal } from '../../../shared/report.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';

export function findingHandlers({
  writers,
  queries,
  emit,
}: ServiceContext): Handlers<'dismissFindings' | 'restoreFindings'> {
  /** As the report lists it, which may spell the address otherwise. */
  async function listed(
    crawl: string,
    { kind, url }: Dismissal,
    show: FindingStanding,
  ): Promise<SavedDismissal | null> {
    if (url === null) return { kind, url };
    const { sections } = await queries.handlers.report({
      crawl,
      kind,
      url,
      show,
      offset: 0,
      limit: 1,
      relatedLimit: 0,
    });
    const [found] = sections.flatMap(({ findings }) => findings);
    return found ? { kind, url: found.url, ...(found.subject && { subject: found.subject }) } : null;
  }

  return {
    async dismissFindings(input) {
      const added: SavedDismissal[] = [];
      for (const finding of input.findings) {
        const found = (await listed(input.crawl, finding, 'open')) ?? (await listed(input.crawl, finding, 'dismissed'));
        // A slip in a typed address must not pass for a dismissal.
        if (!found) throw new CrawldeckError('no-such-finding', { text: findingName(finding) });
        added.push(found);
      }
      return writers.command('dismissFindings', input, async (writer) => {
        await writer.edit(({ dismissed }) => ({
          dismissed: [...new Map([...dismissed, ...added].map((one) => [findingName(one), one])).values()],
        }));
        emit({ type: 'changed', crawl: writer.id });
        return { dismissed: writer.policy.config.dismissed };
      });
    },

    async restoreFindings(input) {
      const findings: SavedDismissal[] = [];
      // One that has been mended since is no longer listed.
      for (const finding of input.findings) findings.push((await listed(input.crawl, finding, 'dismissed')) ?? finding);
      return writers.command('restoreFindings', input, async (writer) => {
        await writer.edit(({ dismissed }) => {
          const names = new Set(dismissed.map(findingName));
          const unknown = findings.find((finding) => !names.has(findingName(finding)));
          if (unknown && names.has(unknown.kind)) throw new CrawldeckError('kind-dismissed', { text: unknown.kind });
          if (unknown)
            throw new CrawldeckError('not-dismissed', { text: `${unknown.kind} ${unknown.url ?? ''}`.trim() });
          const restored = new Set(findings.map(findingName));
          return { dismissed: dismissed.filter((one) => !restored.has(findingName(one))) };
        });
        emit({ type: 'changed', crawl: writer.id });
        return { dismissed: writer.policy.config.dismissed };
      });
    },
  };
}
