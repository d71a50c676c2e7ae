import { pageTextOf } from '../../changes/text/page-text.ts';
import type { ReadResult } from '../../crawl/read-result.ts';
import { fingerprintsOf } from '../../crawl/traps/features/fingerprints.ts';
import { directivesOf } from '../../page/directives.ts';
import { UnreadError } from '../../page/documents/unread.ts';
import { parseBody } from '../../page/formats/parse-body.ts';
import type { ReadTask } from '../../page/page.ts';
import { analysePage } from '../../search/document.ts';
import { checksumOf, compress } from '../../util/compression.ts';
import { summaryOf } from './summary.ts';
import { unreadable } from './unreadable.ts';

/** Parses, fingerprints and analyses one body. It never rejects: a body that fails comes back as unreadable. */
export async function readBody(task: ReadTask): Promise<ReadResult> {
  try {
    const parsed = await parseBody(task);
    if (task.linesOnly && parsed.kind === 'page') {
      const directives = directivesOf(task, parsed.page.directives);
      const text = pageTextOf(task, { ...parsed.page, directives });
      return { kind: 'not-text', checksum: '', packed: new Uint8Array(), links: [], directives, text };
    }
    const stored = { checksum: checksumOf(task.body), packed: compress(task.body) };
    if (parsed.kind !== 'page') return { links: [], ...parsed, ...stored, directives: directivesOf(task) };
    const { page, assets, loadingPage, needsScript } = parsed;
    const saysNoindex = directivesOf({ ...task, ignoreDirectives: false }, page.directives).noindex;
    page.directives = directivesOf(task, page.directives);
    if (task.ignoreDirectives) for (const link of page.links.concat(page.feeds ?? [])) link.nofollow = false;
    const { title, links, canonical, refresh, directives, loginWall } = page;
    const { forward, reloads, cookies, feeds, hasNoText, file, signals, scripts } = page;
    const rare = {
      asksToSignIn: page.asksToSignIn,
      missingNotice: page.missingNotice,
      forward,
      reloads,
      cookies,
      feeds,
      hasNoText,
      file,
      signals,
      scripts,
    };
    const document = analysePage(page, task.url, task.body, stored.checksum);
    const summary = summaryOf(page, document);
    // Spam's concealed text goes into its fingerprints, or the page that it copied would count as its duplicate.
    if (document.spam.length > 0) for (const run of page.runs) run.hidden &&= 'collapsed';
    const derived = {
      assets,
      loadingPage,
      needsScript,
      cut: page.cut,
      fingerprints: { ...fingerprintsOf(page, task.url), saysNoindex },
      document,
      summary,
    };
    return { kind: 'page', ...stored, title, links, canonical, refresh, directives, loginWall, ...rare, ...derived };
  } catch (error) {
    if (error instanceof UnreadError) return unreadable(task, error);
    // Not `messageOf`: its module would make every thread load zod.
    return unreadable(task, error instanceof Error ? error.message : String(error));
  }
}
