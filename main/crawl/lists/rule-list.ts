import type { ListOptions, ParsedList } from '../../../shared/lists.ts';
import { withoutControls } from '../../../shared/plain-text.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import { compileRule } from '../rules/rule.ts';
import { typedForm } from '../rules/typed-rule.ts';
import { readHostsLine } from './hosts-file.ts';
import { splitNote, unquote, type ListKind } from './lines.ts';
import { readList } from './list.ts';
import { splitEntries, splitRemark } from './remarks.ts';
import { isProse, resemblesUrl } from './url-text.ts';

const HEADING =
  /^((block(ed)?|black ?list|exclude[d]?)[ _-]?)?(rules?|patterns?|urls?|address(es)?|hosts?|domains?|sites?|prefix(es)?)$|^(black|block) ?list$|^(차단 ?)?(규칙|주소|패턴|도메인|목록)$/i;
const HEADING_WORD =
  /\b(rules?|patterns?|globs?|urls?|paths?|prefix(es)?|address(es)?|host(name)?s?|domains?|(web)?sites?|(black|block) ?list)\b|규칙|주소|패턴|도메인|경로|사이트/i;
/** From robots.txt or an ad blocker. It is kept whole, and so reported: split, `Allow: /docs/` would block. */
const FOREIGN_LINE = /^(allow|disallow|sitemap):\s|^(@@)?\|\|[\w.-]+\S*\^/i;

function resemblesRule(text: string): boolean {
  return /^(re|param|exact):|^(\{any\})?\/\S|^[^\s*]*\*\S|^\S+\*$/i.test(text) || resemblesUrl(text);
}

/** In a glob for `/my page/`, the word after the space has a star too, but begins no rule. */
function beginsRule(word: string): boolean {
  return resemblesRule(word) && (/^([*/{]|\w+:)/.test(word) || resemblesUrl(word));
}

const rules: ListKind = {
  headings: [/^(rules?|규칙)$/i, HEADING, HEADING_WORD],
  resembles: (text) => resemblesRule(unquote(text)),
  // A single word may be a host on the local network.
  isTitle: (text) => HEADING.test(text) || (isProse(text) && !FOREIGN_LINE.test(text) && !/^[a-z\d_.-]+$/.test(text)),
  isFormatted: (line) => FOREIGN_LINE.test(line) || readHostsLine(splitNote(line).content) !== undefined,
  split(text) {
    if (/^re:/i.test(text)) return [{ text, note: '', doubt: /\s[-–—]\s/.test(text) ? 'space-in-entry' : undefined }];
    if (/^\p{L}+$/u.test(text) && /[^a-z]/.test(text)) return [{ text, note: '', doubt: 'word-as-host' }];
    if (FOREIGN_LINE.test(text)) return [{ text, note: '' }];
    if (/^(param|exact):/i.test(text)) return [splitRemark(text, resemblesRule) ?? { text, note: '' }];
    return readHostsLine(text) ?? splitEntries(text, resemblesRule, beginsRule);
  },
  read(written) {
    const { text } = compileRule(written);
    return { text, identity: text };
  },
};

/** Reads a blacklist. Each entry is a rule as it is saved. `name` is what problems call the source. */
export function readRuleList(source: Uint8Array | string, name: string, options: ListOptions = {}): ParsedList {
  return readList(source, name, rules, options);
}

/** One rule a line, with its note after a `#`. */
export function writeRuleList(saved: readonly SavedRule[]): string {
  const lines = saved.map(({ rule, note }) => {
    const text = formatRule(typedForm(rule));
    const remark = note.replace(/\s+/g, ' ').trim();
    return remark ? `${text}  # ${remark}\n` : `${text}\n`;
  });
  // A note comes from someone else's list, and the text may go to a terminal.
  return withoutControls(lines.join(''), { keepLines: true });
}

function formatRule(rule: string): string {
  if (/[\s,;"'<“‘]|^(?!re:).*\|/.test(rule)) return `"${rule.replaceAll('"', '""')}"`;
  // A host named `sites` would be read as a header; with its closing dot it is the same host.
  return rules.isTitle(rule) ? `${rule}.` : rule;
}
