import type { Rewrite } from '../../replay/rewrite/reference.ts';
import { addressOf, type Layout, type SiteFile, type Target } from './layout.ts';

interface Document {
  file: SiteFile;
  base: string;
  encoding?: string;
}

/**
 * Points a document's addresses at the saved files, and makes the others absolute.
 * The rewriter cannot wait for the store, so `run` is called twice: to list the addresses, and then to replace them.
 */
export async function relink(
  layout: Layout,
  { file, base, encoding }: Document,
  run: (rewrite: Rewrite) => string,
): Promise<string> {
  const targets = new Map<string, Target | null>();
  run(({ href }) => void targets.set(href, null));
  for (const href of targets.keys()) targets.set(href, await layout.targetOf(href, base, encoding));
  return run(({ href, role, element }) => {
    const target = targets.get(href);
    // A page from the web may not show the reader's own files, but one on a disk may.
    if (!target) return URL.parse(href)?.protocol === 'file:' ? 'about:blank' : undefined;
    if (target.file && role === 'asset' && encoding !== 'utf-8') target.file.pageEncoding ??= encoding;
    const isForOthers = role === 'hint' && element === 'meta';
    return addressOf(isForOthers ? { ...target, file: undefined } : target, file.path);
  });
}
