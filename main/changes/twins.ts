// A new address often shows a known page: a post under another page number, or with another session id.
import { splitUrl } from '../url/shapes.ts';
import type { KnownPage } from './storage.ts';
import { withoutValues } from './text/tokens.ts';

const MAX_CANDIDATES = 3;
/** A part of an address that more pages have says little, so only its first pages are looked at. */
const MAX_PAGES_PER_PART = 200;

export function partsOfAddress(key: string): string[] {
  const { segments, parameters } = splitUrl(key);
  return [
    ...segments.flatMap((segment) => segment.split(';')),
    ...parameters.map(([name, value]) => `${name}=${value}`),
  ];
}

const clueOf = (title: string, part: string): string => `${withoutValues(title)}\n${part}`;
const cluesOf = ({ key, title }: KnownPage): Set<string> =>
  new Set([title, ...partsOfAddress(key), ''].map((part) => clueOf(title, part)));

/** Finds, among one host's pages with a like title, those that share the rarest parts of an address. */
export class TwinIndex {
  private readonly pages = new Map<number, KnownPage>();
  private readonly byClue = new Map<string, KnownPage[]>();

  constructor(pages: KnownPage[]) {
    for (const page of pages.toReversed()) this.add(page);
  }

  add(page: KnownPage): void {
    if (this.pages.has(page.id)) return;
    this.pages.set(page.id, page);
    for (const clue of cluesOf(page))
      this.byClue
        .set(clue, this.byClue.get(clue) ?? [])
        .get(clue)
        ?.push(page);
  }

  /** Best first. Only pages that were met earlier, so that no two pages are each other's copy. */
  candidatesFor(id: number): KnownPage[] {
    const page = this.pages.get(id);
    if (!page) return [];
    const scores = new Map<KnownPage, number>();
    const original = this.pages.get(page.copyOf ?? 0);
    if (original) scores.set(original, 1);
    for (const clue of cluesOf(page)) {
      const sharing = this.byClue.get(clue) ?? [];
      for (const other of sharing.slice(0, MAX_PAGES_PER_PART))
        scores.set(other, (scores.get(other) ?? 0) + 1 / sharing.length);
    }
    const earlier = [...scores].filter(([other]) => other.id < id).sort(([, one], [, other]) => other - one);
    return earlier.slice(0, MAX_CANDIDATES).map(([other]) => other);
  }
}
