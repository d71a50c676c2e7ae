// What differs within one line. Stored marks count these edits, so a change here needs a new `JUDGE_VERSION`.
import { diffArrays } from 'diff';
import type { Line, Piece } from '../../model/page-text.ts';
import { textOf, tokensOf, type Token } from '../text/tokens.ts';
import type { LinePair, PlacedLine } from './line-diff.ts';

const MAX_WORD_EDITS = 1000;
const LABEL_WORDS = 2;

export interface Edit {
  /** `line`: a whole line came or went. `address`: a link or an image leads elsewhere. */
  kind: 'value' | 'words' | 'address' | 'line';
  before: string;
  after: string;
  /** The line and the piece that it is in: those of the new version, if that has them. */
  line: PlacedLine;
  piece: Piece;
  /** The nearest words on each side. */
  left: string;
  right: string;
}

/** A line as a row of text that is the same, and of edits. */
export type Segment = string | Edit;

const joined = (tokens: Token[]): string => tokens.map(({ text }) => text).join('');

function labelAt(tokens: Token[], from: number, step: 1 | -1): string {
  const words: string[] = [];
  for (let at = from, token; (token = tokens[at]) && words.length < LABEL_WORDS; at += step)
    if (token.kind === 'word') words.push(token.text);
  return (step === 1 ? words : words.reverse()).join(' ');
}

type Run = { same: Token[] } | { before: Token[]; after: Token[]; at: number };

const isOneValue = (run: Run): boolean =>
  'at' in run &&
  run.before.length === 1 &&
  run.after.length === 1 &&
  [...run.before, ...run.after].some(({ kind }) => kind === 'value');

/** Aligns on words first, so that a count is compared with the count in its own cell and not with an equal one elsewhere. */
function runsOf(before: Token[], after: Token[]): Run[] {
  const comparator = (one: Token, other: Token): boolean =>
    one.text === other.text || (one.kind === 'value' && other.kind === 'value');
  const parts = diffArrays(before, after, { comparator, maxEditLength: MAX_WORD_EDITS });
  if (!parts) return [{ before, after, at: 0 }];
  const runs: Run[] = [];
  let [oldAt, at] = [0, 0];
  for (const { added, removed, count } of parts) {
    const olds = added ? [] : before.slice(oldAt, oldAt + count);
    const news = removed ? [] : after.slice(at, at + count);
    const last = runs.at(-1);
    if (added || removed) {
      if (last && 'at' in last)
        Object.assign(last, { before: last.before.concat(olds), after: last.after.concat(news) });
      else runs.push({ before: olds, after: news, at });
    } else
      for (const [n, token] of news.entries()) {
        const [old = token, latest] = [olds[n], runs.at(-1)];
        if (old.text !== token.text) runs.push({ before: [old], after: [token], at: at + n }, { same: [] });
        else if (latest && 'same' in latest) latest.same.push(token);
        else runs.push({ same: [token] });
      }
    [oldAt, at] = [oldAt + olds.length, at + news.length];
  }
  return joinPhrases(runs);
}

/** Words that were replaced together read as one edit, although the spaces between them are the same. */
function joinPhrases(runs: Run[]): Run[] {
  const result: Run[] = [];
  for (const run of runs) {
    const [first, gap] = result.slice(-2);
    const isPhrase = first && gap && 'at' in first && 'same' in gap && 'at' in run && joined(gap.same) === ' ';
    if (isPhrase && !isOneValue(first) && !isOneValue(run)) {
      first.before = first.before.concat(gap.same, run.before);
      first.after = first.after.concat(gap.same, run.after);
      result.pop();
    } else result.push(run);
  }
  return result;
}

function addressesOf({ pieces }: Line, key: 'link' | 'media'): Piece[] {
  return pieces.filter((piece, at) => piece[key] && (key === 'media' || piece.link !== pieces[at - 1]?.link));
}

function addressEdits(before: Line, after: PlacedLine, key: 'link' | 'media'): Edit[] {
  const [olds, news] = [addressesOf(before, key), addressesOf(after, key)];
  const without = (pieces: Piece[], others: Piece[]): Piece[] => {
    const addresses = new Set(others.map((piece) => piece[key]));
    return pieces.filter((piece) => !addresses.has(piece[key]));
  };
  const [lost, found] = olds.length === news.length ? [olds, news] : [without(olds, news), without(news, olds)];
  return Array.from({ length: Math.max(lost.length, found.length) }, (_, at): Edit => {
    const addresses = { before: lost[at]?.[key] ?? '', after: found[at]?.[key] ?? '' };
    return {
      kind: 'address',
      ...addresses,
      line: after,
      piece: found[at] ?? lost[at] ?? { text: '' },
      left: '',
      right: '',
    };
  }).filter((edit) => edit.before !== edit.after);
}

/** A line that is only an image is told by its address. */
export const shownText = (line: Line): string =>
  textOf(line) || line.pieces.flatMap(({ media, link }) => media ?? link ?? []).join(' ');

export function segmentsOf({ before, after }: Omit<LinePair, 'hunk'>): Segment[] {
  const line = after ?? before;
  if (!line) return [];
  if (!before || !after) {
    const texts = { before: before ? shownText(before) : '', after: after ? shownText(after) : '' };
    return [{ kind: 'line', ...texts, line, piece: { text: '' }, left: '', right: '' }];
  }
  const tokens = tokensOf(after);
  const segments = runsOf(tokensOf(before), tokens).map((run): Segment => {
    if ('same' in run) return joined(run.same);
    const first = run.after.find(({ kind }) => kind !== 'other') ?? tokens[Math.min(run.at, tokens.length - 1)];
    return {
      kind: isOneValue(run) ? 'value' : 'words',
      ...{
        before: joined(run.before),
        after: joined(run.after),
        line,
        piece: line.pieces[first?.piece ?? 0] ?? { text: '' },
      },
      ...{ left: labelAt(tokens, run.at - 1, -1), right: labelAt(tokens, run.at + run.after.length, 1) },
    };
  });
  return [...segments.filter(Boolean), ...addressEdits(before, after, 'link'), ...addressEdits(before, after, 'media')];
}

export const isEdit = (segment: Segment): segment is Edit => typeof segment !== 'string';

export const editsOf = (pair: Omit<LinePair, 'hunk'>): Edit[] => segmentsOf(pair).filter(isEdit);

/** The place of its line, and of its piece within that. */
export const placeOfEdit = ({ line, piece }: Edit): string => (piece.part ? `${line.place}>${piece.part}` : line.place);
