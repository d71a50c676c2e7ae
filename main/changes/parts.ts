// The operator's rules on parts of pages: `WHERE PLACE` or `WHERE PLACE "TEXT"`, where WHERE is a host, a URL or `*`.
import { PART_RULE } from '../../shared/changes.ts';
import { hostnameOf, toAddress } from '../url/canonical.ts';
import { placeOfEdit, type Edit } from './diff/edits.ts';
import { isNamed } from './text/places.ts';
import { skeletonOf } from './text/tokens.ts';

interface PartRule {
  where: string;
  steps: string[];
  text: string;
}

function parse(rule: string): PartRule[] {
  const [, where, place = '', text = ''] = PART_RULE.exec(rule) ?? [];
  if (!where) return [];
  return [
    {
      where: where.includes('://') ? (toAddress(where)?.key ?? where) : where.toLowerCase(),
      steps: place.split('>'),
      text,
    },
  ];
}

/** `#sidebar` stands for `div#sidebar`, and `li` for `li.item`. */
const fits = (step: string | undefined, wanted: string): boolean =>
  step !== undefined &&
  (step === wanted || (/^[#.]/.test(wanted) ? step.endsWith(wanted) : step.split(/[#.[:]/)[0] === wanted));

function matches({ where, steps, text }: PartRule, edit: Edit, key: string): boolean {
  if (where !== '*' && where !== key && where !== hostnameOf(key)) return false;
  const own = placeOfEdit(edit).split('>');
  if (!own.some((_, from) => steps.every((wanted, at) => fits(own[from + at], wanted)))) return false;
  return text === '' || labelOf(edit) === text || (edit.kind !== 'value' && skeletonOf(edit.line).includes(text));
}

/** `Views #`: a value with the words around it. */
function labelOf({ kind, left, right }: Edit): string {
  return kind === 'value' && (left || right) ? `${left} # ${right}`.trim() : '';
}

/** What a rule could name of this edit, narrowest first. */
export function partsOf(edit: Edit): string[] {
  const [place, label] = [placeOfEdit(edit), labelOf(edit)];
  const isCell = isNamed(place) && edit.piece.text.trim() === edit.after;
  return [...new Set([...(label && !isCell ? [`${place} "${label}"`] : []), place, edit.line.place])];
}

export interface PartSettings {
  ignorePart: string[];
  watchPart: string[];
}

export class PartRules {
  private readonly ignored: PartRule[];
  private readonly watched: PartRule[];

  constructor({ ignorePart, watchPart }: PartSettings) {
    [this.ignored, this.watched] = [ignorePart.flatMap(parse), watchPart.flatMap(parse)];
  }

  /** Watching wins, so that one line of an ignored sidebar can be watched. */
  ruleOn(edit: Edit, key: string): 'watched' | 'ignored' | null {
    if (this.watched.some((rule) => matches(rule, edit, key))) return 'watched';
    return this.ignored.some((rule) => matches(rule, edit, key)) ? 'ignored' : null;
  }
}
