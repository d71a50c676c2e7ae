import { readFileSync } from 'node:fs';
import type { Language } from '../../shared/codes/phrases.ts';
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
  const [, ...blocks] = text.split(/^== /m);
  return blocks.map((block) => {
    const [heading = '', ...paragraphs] = block.trim().split(/\r?\n/);
    const [slug = '', title = '', ...facts] = heading.split(' | ');
    return { slug, title, facts: Object.fromEntries(facts.map((fact) => fact.split(': '))), paragraphs };
  });
}

export interface Link {
  text: string;
  href: string;
}

export type Page = Pick<Entry, 'title'> &
  Partial<Pick<Entry, 'facts' | 'paragraphs'>> & {
    links?: Link[];
    /** As HTML. */
    form?: string;
  };

export type Answer =
  | Page
  | { redirect: string; status: 301 | 302; cookie?: string }
  | { plainText: string }
  | { name: string; file: Promise<Buffer> };

/** What a request brings besides its URL. `form` is what was posted. */
export interface Visitor {
  cookie?: string;
  form?: URLSearchParams;
}

/** A part of a host. It returns undefined for a URL that it leaves to the next part. */
export type Section = (url: URL, visitor?: Visitor) => Answer | undefined;

export interface Host {
  hostname: string;
  name: string;
  language: Language;
  menu: Link[];
  sections: Section[];
  answersAfterMs?: number;
}

/** A section of fixed answers, by path. */
export function fixed(answers: Record<string, Answer>): Section {
  return ({ pathname }) => (Object.hasOwn(answers, pathname) ? answers[pathname] : undefined);
}

export function linkTo(folder: string, { slug, title }: Entry): Link {
  return { text: title, href: folder + slug };
}

/** A list of the entries at `folder`, and a page for each that links to its neighbours. */
export function collection(folder: string, front: Page, entries: Entry[]): Section {
  const pages = entries.map((entry, n) => {
    const neighbours = [entries[n - 1], entries[n + 1]].filter((other) => other !== undefined);
    return [folder + entry.slug, { ...entry, links: neighbours.map((other) => linkTo(folder, other)) }];
  });
  const list = { ...front, links: entries.map((entry) => linkTo(folder, entry)) };
  return fixed({ [folder]: list, ...Object.fromEntries(pages) });
}

/** Serves pages of a section again at other paths. `originals` maps each such path to the original's. */
export function copies(section: Section, originals: Record<string, string>): Section {
  return (url) => {
    const original = originals[url.pathname];
    return original === undefined ? undefined : section(new URL(original, url));
  };
}
