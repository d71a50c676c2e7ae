/** One address in a page or a style sheet. */
export interface Reference {
  /** As written, less escapes and outer spaces. It may be relative, or have any scheme but `data:`. */
  href: string;
  /**
   * `asset` is loaded to show the page, and `frame` is a page shown within it. `link` is followed by a click, or by a
   * `refresh` without one. `hint` is named but not needed: a canonical address, a feed, a preview image, a prefetch.
   */
  role: 'asset' | 'frame' | 'link' | 'refresh' | 'form' | 'base' | 'hint';
  /** In lower case. Empty in a style sheet. */
  element: string;
}

/** Gives the address to write instead, unescaped, or undefined to leave the text as it is. */
export type Rewrite = (reference: Reference) => string | undefined;

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** An edit that begins inside an earlier one is dropped. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let from = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < from) continue;
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}
