import type { Anchor, LinkList } from '../links.ts';
import type { ParsedPage, ReadTask, TextRun } from '../page.ts';
import { actionOfRequest } from '../script/acting.ts';
import type { ControlList } from './control-list.ts';
import { markLabelledActions } from './labelled-actions.ts';
import type { Placeholders } from './placeholders.ts';
import { scriptContextOf } from './script-context.ts';
import { hasMoreButton, mayHavePager, readScriptLinks, signalsOf } from './script-links.ts';

interface Walked {
  html: string;
  xhtml: boolean;
  base: string;
  encoding: string;
  runs: TextRun[];
  anchors: Anchor[];
  controls: ControlList;
  placeholders: Placeholders;
}

const HAS_SCRIPT = /<script\b/i;
const SCROLLS = /IntersectionObserver|['"]scroll['"]|infinite|sentinel/;
/** Controls that may bring content, though they are no links: tabs and accordions. */
const OPENS =
  /\brole=["']?tab\b|aria-expanded=["']?false|<details\b|data-(?:bs-)?toggle=["']?(?:tab|collapse)|\bdata-tab\b|class=["'][^"'<>]{0,200}\b(?:tabs?|accordion)(?![a-z])/i;

/** Adds to the list what needs no script, and says what is left to scripts. `mode` is the task's `scripts`. */
export function readPageScripts(
  { html, xhtml, base, encoding, runs, anchors, controls, placeholders }: Walked,
  list: LinkList,
  mode: ReadTask['scripts'],
): Pick<ParsedPage, 'signals' | 'scripts'> {
  markLabelledActions(anchors, list);
  const links = readScriptLinks(controls.found, list);
  const hasMore = hasMoreButton(controls, links);
  const loadsContent = (hasMore && HAS_SCRIPT.test(html)) || placeholders.loadsContent(html);
  const signals = {
    ...signalsOf(
      links.filter(({ guess }) => !guess),
      mode === 'browser' ? [] : anchors,
    ),
    ...(loadsContent && { loadsContent }),
  };
  if (!mode) {
    for (const { guess, text, nofollow, chrome } of links) {
      const link = guess ? list.add({ href: guess, text, nofollow, chrome }) : null;
      if (link) link.action ??= actionOfRequest(link.href);
    }
    return { signals };
  }
  const has = {
    more: hasMore,
    pager: mayHavePager(controls, links),
    tab: OPENS.test(html),
    scroll: SCROLLS.test(html),
  };
  const controlHints = Object.entries(has).flatMap(([name, isThere]) => (isThere ? name : []));
  const hints = HAS_SCRIPT.test(html) ? [...placeholders.names(html), ...controlHints] : [];
  const characters = runs.reduce((sum, { text }) => sum + text.trim().length, 0);
  const context = links.length > 0 ? scriptContextOf(html, xhtml) : { fields: new Map<string, string>(), source: '' };
  return { signals, scripts: { ...context, links, hints, characters, base, encoding } };
}
