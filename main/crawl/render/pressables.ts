import type { Call } from '../../page/page.ts';
import { actionOfLabel, wordsOf } from '../../page/script/acting.ts';
import { callText, isDeadHref, MORE, NEXT, readControls, type ControlMeaning } from '../../page/script/controls.ts';
import type { LiveControl } from './step-report.ts';

/** In the order in which they are tried: what leaves the page as it is comes before what replaces its content. */
export const KINDS = ['link', 'card', 'accordion', 'more', 'scroll', 'number', 'next', 'pager', 'tab'] as const;
export type Kind = (typeof KINDS)[number];

export interface Pressable {
  kind: Kind;
  /** The same for a control that a script has drawn anew. */
  signature: string;
  /** Null for scrolling. */
  control: LiveControl | null;
  call: Call | null;
}

/** With this many alike that react to a click, they are the items of a list. */
const MIN_CARDS = 3;
const MIN_CARD_LABEL_CHARS = 6;
const MAX_BUTTON_LABEL_CHARS = 40;
const OTHER_PAGER = /^\W*(?:prev(?:ious)?|first|last|이전|처음|마지막|맨 ?[앞뒤끝])|^[<‹«←]+$|^[>›»]{2,}$/i;
/** "Next" in these shows what the page has already, or goes on for ever. */
const NOT_A_LIST = /slide|slick|swiper|carousel|banner|gallery|calendar|datepicker|month|player|track|step/i;

function kindOf(control: LiveControl, { call }: ControlMeaning, alike: number): Kind | undefined {
  const { label, hint, role, isShown, tag } = control;
  const isShort = label.length <= MAX_BUTTON_LABEL_CHARS;
  // An icon has no label, so its names must tell.
  const names = wordsOf(`${control.id} ${control.className}`);
  const says = (words: RegExp): boolean =>
    isShort && (words.test(label) || words.test(hint) || (!/\p{L}{2}/u.test(label) && words.test(names)));
  if (/^\W*(?:page )?\d{1,6}(?: ?페이지)?\W*$/i.test(label) && (call || role === 'pager' || (isShown && alike >= 2)))
    return 'number';
  if (says(OTHER_PAGER)) return call ? 'pager' : undefined;
  const goesOn = says(NEXT) ? 'next' : says(MORE) || (isShort && /\bload ?more\b/.test(names)) ? 'more' : undefined;
  if (goesOn && isShown && !NOT_A_LIST.test(`${names} ${hint} ${label}`)) return goesOn;
  if (role === 'tab' && isShown && isShort) return 'tab';
  if (call) return 'link';
  if (!isShown || role === 'open' || role === 'pager') return undefined;
  if (role === 'accordion') return role;
  const isItem = tag !== 'button' && tag !== 'input' && !control.chrome && label.length >= MIN_CARD_LABEL_CHARS;
  return isItem && alike >= MIN_CARDS && !control.onclick ? 'card' : undefined;
}

/** The controls that may be pressed: those known to lead to content, less any that may act. */
export function pressablesOf(controls: LiveControl[]): Pressable[] {
  const meanings = readControls(controls);
  const lookOf = ({ tag, className }: LiveControl): string => `${tag}.${className.split(' ', 1)[0]}`;
  const alike = new Map<string, number>();
  for (const control of controls) alike.set(lookOf(control), (alike.get(lookOf(control)) ?? 0) + 1);
  const ordinals = new Map<string, number>();
  return controls.flatMap((control, index) => {
    const meaning = meanings[index];
    if (!meaning || meaning.isUnsafe || actionOfLabel(control.hint)?.isBare || meaning.targets.length > 0) return [];
    const { call } = meaning;
    const kind =
      call || isDeadHref(control.href) ? kindOf(control, meaning, alike.get(lookOf(control)) ?? 0) : undefined;
    if (!kind) return [];
    const look = `${kind} ${call ? callText(call) : lookOf(control)} ${control.label}`;
    // Each comment has its own "Show replies".
    const ordinal = call?.args.length ? 0 : (ordinals.get(look) ?? 0);
    ordinals.set(look, ordinal + 1);
    return { kind, signature: `${look} ${ordinal}`, control, call };
  });
}
