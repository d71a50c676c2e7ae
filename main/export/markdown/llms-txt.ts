// The index of a Markdown export, in the form that llmstxt.org describes: a name, a summary, and lists of links.
import { withoutControls } from '../../../shared/plain-text.ts';
import { plainSpans } from '../../page/content/blocks.ts';
import { escapeText, paragraphMarkup } from '../../page/markdown/inline.ts';
import { toField } from '../../page/text.ts';
import { relativeUrl } from '../file-names.ts';

export const INDEX_FILE = 'llms.txt';
export const FULL_FILE = 'llms-full.txt';
const MAX_NOTE_CHARS = 300;

export interface IndexEntry {
  path: string;
  title: string;
  description: string;
}

const oneLine = (text: string): string => withoutControls(toField(text, MAX_NOTE_CHARS)).trim();

/** A copy, since a slice would keep the whole page that it was cut from in memory. */
export const indexEntry = (path: string, title: string, description: string): IndexEntry =>
  structuredClone({ path, title: oneLine(title), description: oneLine(description) });

/** The first page, which is a root, names the whole. */
export function headOf([first]: IndexEntry[]): string {
  const summary = paragraphMarkup(plainSpans(first?.description ?? ''), () => null);
  return `# ${escapeText(first?.title || first?.path.split('/')[0] || 'No pages')}\n${summary && `\n> ${summary}\n`}`;
}

/** A section for each host and first folder. */
export function* indexOf(entries: IndexEntry[]): Generator<string> {
  const sections = new Map<string, IndexEntry[]>();
  const uses = new Map<string, number>();
  for (const entry of entries) {
    const name = entry.path.split('/').slice(0, -1).slice(0, 2).join('/');
    const section = sections.get(name) ?? [];
    section.push(entry);
    sections.set(name, section);
    uses.set(entry.description, (uses.get(entry.description) ?? 0) + 1);
  }
  yield headOf(entries);
  for (const [name, section] of sections) {
    yield `\n## ${escapeText(name)}\n\n`;
    for (const { path, title, description } of section) {
      // A description that other pages have too is the site's.
      const note = description && uses.get(description) === 1 ? `: ${escapeText(description)}` : '';
      yield `- [${escapeText(title || path)}](${relativeUrl(INDEX_FILE, path)})${note}\n`;
    }
  }
}
