// One page of a recrawl while it is judged. Each step of judge.ts folds some of its edits; what is left is news.
import type { Fold } from '../../../shared/changes.ts';
import type { Judgement } from '../../model/changes.ts';
import type { Line } from '../../model/page-text.ts';
import { courseOf } from '../compare.ts';
import { unpackDifference, type Difference } from '../diff/difference.ts';
import { editsOf, type Edit } from '../diff/edits.ts';
import type { LinePair, PlacedLine } from '../diff/line-diff.ts';
import type { StoredChange } from '../storage.ts';

export interface JudgedEdit extends Edit {
  fold: Fold | null;
  /** The operator wants to hear of it, whatever it seems to be. */
  isWatched?: boolean;
}

export interface JudgedLine extends LinePair {
  /** The new version, or else the old. */
  line: PlacedLine;
  edits: JudgedEdit[];
}

/** For each line the fold of each edit, or one fold for all. */
export type Marks = (Fold | null)[][] | Fold;

/** A page that was folded for several reasons is listed under the first of these. */
const FOLD_ORDER: Fold[] = ['copy', 'repeat', 'list', 'ignored', 'noise'];

export const strongestOf = (folds: (Fold | null)[]): Fold | null =>
  FOLD_ORDER.find((fold) => folds.includes(fold)) ?? null;

export const openEdits = ({ edits }: JudgedLine): JudgedEdit[] => edits.filter(({ fold }) => fold === null);

export const linksOf = (line: Line | undefined): string[] => [
  ...new Set([line?.item?.link ?? [], ...(line?.pieces ?? []).map(({ link }) => link ?? [])].flat()),
];

export class JudgedPage {
  readonly id: number;
  readonly urlId: number;
  readonly key: string;
  readonly course: ReturnType<typeof courseOf>;
  readonly difference: Difference;
  readonly lines: JudgedLine[];
  /** Set where the page is folded as a whole. */
  fold: Fold | null = null;
  private readonly under = new Map<Fold, JudgedPage>();

  constructor(readonly change: StoredChange & { packed: Uint8Array }) {
    ({ id: this.id, urlId: this.urlId, key: this.key } = change);
    this.course = courseOf(change);
    this.difference = unpackDifference(change.packed, change.sample);
    this.lines = this.difference.pairs.flatMap((pair) => {
      const line = pair.after ?? pair.before;
      return line ? { ...pair, line, edits: editsOf(pair).map((edit) => ({ ...edit, fold: null })) } : [];
    });
  }

  /** The lines that have an edit which is not folded. */
  get open(): JudgedLine[] {
    return this.lines.filter(({ edits }) => edits.some(({ fold }) => fold === null));
  }

  get isNews(): boolean {
    if (this.fold || !this.course) return false;
    return this.course !== 'changed' || !!this.difference.isCut || !!this.difference.isOpaque || this.open.length > 0;
  }

  foldEdits(edits: JudgedEdit[], fold: Fold, under?: JudgedPage): void {
    for (const edit of edits) if (!edit.isWatched || fold === 'repeat') edit.fold ??= fold;
    if (under && under !== this && !this.under.has(fold)) this.under.set(fold, under);
  }

  foldPage(fold: Fold, under?: JudgedPage): void {
    this.fold = fold;
    this.foldEdits([], fold, under);
  }

  foldedUnder(fold: Fold): JudgedPage | undefined {
    return this.under.get(fold);
  }

  get judgement(): Judgement {
    const folds = this.lines.map(({ edits }) => edits.map(({ fold }) => fold));
    const [first, ...others] = new Set(folds.flat());
    const marks = JSON.stringify((first && others.length === 0 ? first : folds) satisfies Marks);
    if (this.isNews) return { id: this.id, change: this.course ?? 'unchanged', fold: null, underId: null, marks };
    // Lines without edits are items that have only changed places.
    const ofLines = strongestOf(folds.flat()) ?? (folds.length > 0 ? 'list' : null);
    const fold = this.fold ?? (this.course && ofLines);
    return { id: this.id, change: 'unchanged', fold, underId: (fold && this.under.get(fold)?.id) ?? null, marks };
  }
}

export const judgedPage = ({ packed, ...change }: StoredChange): JudgedPage | null =>
  packed && new JudgedPage({ ...change, packed });
