import type { KeyboardEvent } from 'react';

export const SEARCH_FIELD_ID = 'search-field';

const searchField = (): HTMLInputElement | null => document.querySelector(`#${SEARCH_FIELD_ID}`);
const titles = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('.result-title')];

export function focusSearchField(): void {
  searchField()?.focus();
}

export function selectSearchField(): void {
  focusSearchField();
  searchField()?.select();
}

export function focusFirstResult(): void {
  titles()[0]?.focus();
}

/** Up and down move among the results; up from the first, and Escape, return to the field. */
export function moveAmongResults(event: KeyboardEvent): void {
  const result = (event.target as Element).closest('.result');
  const all = titles();
  const index = all.findIndex((title) => result?.contains(title));
  const targets: Record<string, HTMLElement | null | undefined> = {
    ArrowDown: all[index + 1],
    ArrowUp: all[index - 1] ?? searchField(),
    Escape: searchField(),
  };
  const target = targets[event.key];
  if (!target) return;
  event.preventDefault();
  target.focus();
  target.closest('.result')?.scrollIntoView({ block: 'nearest' });
}
