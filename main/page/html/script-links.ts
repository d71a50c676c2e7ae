import type { ScriptSignals } from '../../../shared/script-signals.ts';
import { hasRoute } from '../../url/routes.ts';
import { MAX_ANCHOR_CHARS } from '../limits.ts';
import type { Anchor, LinkList } from '../links.ts';
import type { ScriptLink } from '../page.ts';
import { actionOfLabel, actionOfRequest, wordsOf } from '../script/acting.ts';
import { callText, isDeadHref, MORE, NEXT, readControls } from '../script/controls.ts';
import { toField } from '../text.ts';
import type { FoundControl } from './control-list.ts';

const MAX_EXAMPLE_CHARS = 120;
/** Narrower than what is pressed: "Read more" only unfolds text that the page has. */
const LOADS_MORE = /^(?:(?:load|show|see|view) more|more (?:results|posts|items|comments))\b|더 ?보기|더 불러오기/i;

export interface ControlsRead {
  links: ScriptLink[];
  /** It has a "more" control that is no link. */
  hasMore: boolean;
  /** It has one that may be, or that turns a list's pages. */
  hasPager: boolean;
}

/** Adds the addresses that controls spell out to the list, and returns the links that only a script can follow. */
export function readScriptLinks(found: FoundControl[], list: LinkList): ControlsRead {
  const controls = found.map((control) => {
    const label = toField(control.anchor.text, MAX_ANCHOR_CHARS) || toField(control.title, MAX_ANCHOR_CHARS);
    return { ...control, label, nofollow: control.anchor.nofollow };
  });
  const meanings = readControls(controls);
  const links: ScriptLink[] = [];
  let [hasMore, hasPager] = [false, false];
  controls.forEach(({ anchor, label, address, href, title, className }, index) => {
    const { targets = [], call, guess, action, isUnsafe } = meanings[index] ?? {};
    const { nofollow, chrome } = anchor;
    for (const target of address ? [address, ...targets] : targets) {
      const link = list.add({ href: target, text: label, nofollow, chrome });
      const acts = link && (action ?? actionOfRequest(link.href));
      if (acts) link.action = acts;
    }
    const hasHref = !isDeadHref(href);
    // Gnuboard's `<a href="delete.php?…" onclick="del(this.href)">삭제</a>`.
    const own = hasHref && action && actionOfLabel(label) ? list.add(anchor) : null;
    if (own) own.action = action;
    if (call && !isUnsafe && !address) links.push({ call, guess, text: label, nofollow, chrome, hasHref });
    else if (!hasHref && !address && targets.length === 0 && !chrome) {
      hasMore ||= LOADS_MORE.test(label) && !isUnsafe;
      hasPager ||=
        !isUnsafe &&
        [label, title, wordsOf(className)].some((text) => MORE.test(text) || NEXT.test(text) || text === '2');
    }
  });
  return { links, hasMore, hasPager };
}

/** `<a href="/board?no=7&m=d">삭제</a>`. A page about the word, as `/wiki?title=Delete`, has it in its address. */
export function actionOfAnchor({ href, text }: Anchor): string | undefined {
  if (text.length > 24 || !href.includes('?')) return undefined;
  const { action, isBare } = actionOfLabel(text) ?? {};
  // "Order" and "추천" also head columns to sort by, and name a shop's sections.
  if (!isBare || (action !== 'delete' && action !== 'log out' && !/하기|\bnow\b|add to/i.test(text))) return undefined;
  const word = text.trim().toLowerCase();
  return [word, encodeURIComponent(word).toLowerCase()].some((form) => href.toLowerCase().includes(form))
    ? undefined
    : action;
}

/** Counts the links that were not followed. A handler with no argument is too often a menu's or a slider's. */
export function signalsOf(links: ScriptLink[], anchors: Anchor[] = []): ScriptSignals {
  const calls = links.filter(({ call, hasHref }) => !hasHref && call.args.length > 0).map(({ call }) => callText(call));
  const routes = anchors.filter(({ href }) => href.startsWith('#') && hasRoute(href)).map(({ href }) => href);
  const missed = new Set([...calls, ...routes]);
  const [example] = missed;
  return example ? { scriptLinks: missed.size, scriptLink: toField(example, MAX_EXAMPLE_CHARS) } : {};
}
