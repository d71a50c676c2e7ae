import { readFileSync } from 'node:fs';
import { packageFile } from '../util/package-files.ts';

/** The text of one page. A paragraph may hold links, written `[text](address)`. */
export interface Entry {
  slug: string;
  title: string;
  facts: Record<string, string>;
  paragraphs: string[];
}

/** Reads assets/demo/NAME.txt, where a line `== slug | Title | Fact: value` opens each entry. */
export function readEntries(name: string): Entry[] {
  const text = readFileSync(packageFile('assets', 'demo', `${name}.txt`), 'utf8');
  return text.split(/^== /m).slice(1).map(parseEntry);
}

function parseEntry(block: string): Entry {
  const [heading = '', ...paragraphs] = block.trim().split(/\r?\n/);
  const [slug = '', title = '', ...facts] = heading.split(' | ');
  return { slug, title, facts: Object.fromEntries(facts.map((fact) => fact.split(': '))), paragraphs };
}
