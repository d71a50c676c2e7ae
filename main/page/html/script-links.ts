import type { ScriptSignals } from '../../../shared/script-signals.ts';
import { hasRoute } from '../../url/routes.ts';
import { MAX_ANCHOR_CHARS } from '../limits.ts';
import type { Anchor, LinkList } from '../links.ts';
import type { ScriptLink } from '../page.ts';
import { actionOfLabel, actionOfRequest, wordsOf } from '../script/acting.ts';
import { callText, isDeadHref, MORE, NEXT, readControls } from '../script/controls.ts';
import { toField } from '../text.ts';
import type { ControlList, FoundControl } from './control-list.ts';

const MAX_EXAMPLE_CHARS = 120;
/** Narrower than what is pressed: "Read more" only unfolds text that the page has. */
const LOADS_MORE = /^(?:(?:load|show|see|view) more|more (?:results|posts|items|comments))\b|더 ?보기|더 불러오기/i;

const GOES_THERE = /location|open\(/;
/** These most often show what the page has already. */
const IN_PAGE = /\b(?:tabs?|layer|modal|dialog|faq|accordion|image|img|photo|tooltip)\b/;

/** Adds the addresses that controls spell out to the list, and returns the links that only a script can follow. */
export function readScriptLinks(found: FoundControl[], list: LinkList): ScriptLink[] {
  if (found.length === 0) return [];
  const controls = found.map((control) => {
    const [text, title] = [toField(control.anchor.text, MAX_ANCHOR_CHARS), toField(control.title, MAX_ANCHOR_CHARS)];
    // `<a title="삭제">X</a>`
    const label =
      text === '' || (title !== '' && !/\p{L}{2}/u.test(text) && actionOfLabel(title)?.isBare) ? title : text;
    return { ...control, label, nofollow: control.anchor.nofollow };
  });
  const meanings = readControls(controls);
  const links: ScriptLink[] = [];
  controls.forEach(({ anchor, label, address, href }, index) => {
    const { targets = [], call, guess, action, asksFirst, isUnsafe } = meanings[index] ?? {};
    const { nofollow, chrome } = anchor;
    for (const target of address ? [address, ...targets] : targets) {
      const link = list.add({ href: target, text: label, nofollow, chrome });
      const acts = link && (action ?? actionOfRequest(link.href));
      if (acts) link.action = acts;
    }
    const hasHref = !isDeadHref(href);
    // Gnuboard's `<a href="delete.php?…" onclick="del(this.href)">삭제</a>`.
    const own = hasHref && action && (asksFirst || actionOfLabel(label)) ? list.add(anchor) : null;
    if (own) own.action = action;
    if (call && !isUnsafe && !address) links.push({ call, guess, text: label, nofollow, chrome, hasHref });
  });
  return links;
}

/** Whether a control in the content that is no link has such words. */
function hasControl({ found, bare }: ControlList, links: ScriptLink[], test: (words: string) => boolean): boolean {
  const linked = new Set(links.flatMap(({ text, call }) => (call.args.length > 0 ? text : [])));
  const others = found.filter(
    ({ href, address, onclick, anchor }) =>
      isDeadHref(href) && !address && !GOES_THERE.test(onclick) && !linked.has(anchor.text.trim()),
  );
  return [...others, ...bare].some(
    ({ anchor, title, className }) => !anchor.chrome && [anchor.text.trim(), title, className].some(test),
  );
}

export const hasMoreButton = (controls: ControlList, links: ScriptLink[]): boolean =>
  hasControl(controls, links, (words) => LOADS_MORE.test(words));

export const mayHavePager = (controls: ControlList, links: ScriptLink[]): boolean =>
  hasControl(controls, links, (words) => words === '2' || NEXT.test(words) || MORE.test(wordsOf(words)));

/** Counts the links that were not followed. A handler with no argument is too often a menu's or a slider's. */
export function signalsOf(links: ScriptLink[], anchors: Anchor[] = []): ScriptSignals {
  const calls = links
    .filter(({ call, hasHref }) => !hasHref && call.args.length > 0 && !IN_PAGE.test(wordsOf(call.name)))
    .map(({ call }) => callText(call));
  const routes = anchors.filter(({ href }) => href.startsWith('#') && hasRoute(href)).map(({ href }) => href);
  const missed = new Set([...calls, ...routes]);
  const [example] = missed;
  return example ? { scriptLinks: missed.size, scriptLink: toField(example, MAX_EXAMPLE_CHARS) } : {};
}
