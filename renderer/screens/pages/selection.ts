// Selection as in a file manager. Rows are known by their positions in a listing.

export interface Selection {
  rows: ReadonlySet<number>;
  /** The row that the keys move from. */
  cursor: number;
  /** Where a range that is made with Shift begins. */
  anchor: number;
}

export const NO_SELECTION: Selection = { rows: new Set(), cursor: -1, anchor: 0 };

function rowsBetween(one: number, other: number): number[] {
  const first = Math.min(one, other);
  return Array.from({ length: Math.abs(one - other) + 1 }, (_, step) => first + step);
}

export const withAll = (selection: Selection, total: number): Selection => ({
  ...selection,
  rows: new Set(total > 0 ? rowsBetween(0, total - 1) : []),
});

/** `extend` is Shift, and `keep` is Ctrl or a row's checkbox. */
export function choose(selection: Selection, row: number, { extend = false, keep = false }): Selection {
  const rows = new Set(keep ? selection.rows : []);
  if (extend) for (const each of rowsBetween(selection.anchor, row)) rows.add(each);
  else if (!rows.delete(row)) rows.add(row);
  return { rows, cursor: row, anchor: extend ? selection.anchor : row };
}

type Keys = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey'>;

/** Undefined for a key that does not concern the selection. */
export function afterKey(selection: Selection, keys: Keys, total: number, pageRows: number): Selection | undefined {
  const { key, shiftKey: extend } = keys;
  const keep = keys.ctrlKey || keys.metaKey;
  const { cursor } = selection;
  if (key === ' ') return choose(selection, Math.max(cursor, 0), { extend, keep: true });
  if (key === 'Escape' && selection.rows.size > 0) return { ...selection, rows: new Set() };
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -pageRows, PageDown: pageRows, Home: -total, End: total }[key];
  if (steps === undefined) return undefined;
  const row = Math.max(0, Math.min(cursor + steps, total - 1));
  return keep && !extend ? { ...selection, cursor: row } : choose(selection, row, { extend, keep });
}
