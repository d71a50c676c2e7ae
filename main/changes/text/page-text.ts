import type { Line, PageText } from '../../model/page-text.ts';
import { Body } from '../../page/formats/body.ts';
import type { ParsedPage, ReadTask, TextRun } from '../../page/page.ts';
import { htmlLines } from './html-lines.ts';

function documentLines(runs: TextRun[]): Line[] {
  const blocks = new Map<number, TextRun>();
  for (const run of runs) blocks.set(run.block, { ...run, text: (blocks.get(run.block)?.text ?? '') + run.text });
  return Array.from(blocks.values(), ({ text, heading }) => ({
    place: 'text',
    pieces: [{ text: text.trim() }],
    ...(heading > 0 && { isHeading: true }),
  }));
}

/** Runs in a reading thread. A document's lines are its parser's blocks; HTML is walked again for its places. */
export function pageTextOf(task: ReadTask, page: ParsedPage): PageText {
  const body = new Body(task);
  const isHtml = body.sniffed === 'html' || body.sniffed === 'xhtml';
  return {
    title: page.title,
    noindex: page.directives.noindex,
    refresh: page.refresh?.key ?? null,
    lines: isHtml
      ? htmlLines(body.decoded.text, task.url, body.decoded.encoding, body.sniffed === 'xhtml')
      : documentLines(page.runs),
  };
}
