import type { ParsedList, SavedRule } from '../../../shared/rules.ts';
import { compileRule } from '../rules/rule.ts';
import { unquote, type ListKind } from './lines.ts';
import { readList } from './list.ts';
import { isProse, resemblesUrl, splitAddresses } from './url-text.ts';

const HEADING =
  /^((block(ed)?|black ?list|exclude[d]?)[ _-]?)?(rules?|patterns?|urls?|address(es)?|hosts?|domains?|sites?|prefix(es)?)$|^(black|block) ?list$|^(차단 ?)?(규칙|주소|패턴|도메인|목록)$/i;

function resemblesRule(text: string): boolean {
  return /^(re|param|exact):|^\/\S|^[^\s*]*\*\S|^\S+\*$/i.test(text) || resemblesUrl(text);
}

const rules: ListKind = {
  heading: HEADING,
  resembles: (text) => resemblesRule(unquote(text)),
  // A single word may be a host on the local network.
  isTitle: (text) => HEADING.test(text) || (isProse(text) && !/^[a-z\d_.-]+$/.test(text)),
  split(line) {
    const parts = /^(re|param|exact):/i.test(line) ? [line] : splitAddresses(line, resemblesRule);
    return parts.map((part) => ({ text: unquote(part), note: '' }));
  },
  read(written) {
    const { text } = compileRule(written);
    return { text, identity: text };
  },
};

/** Reads a blacklist. Each entry is a rule as it is saved. `name` is what problems call the source. */
export function readRuleList(source: Uint8Array | string, name: string): ParsedList {
  return readList(source, name, rules);
}

/** One rule a line, with its note after a `#`. */
export function writeRuleList(saved: readonly SavedRule[]): string {
  const lines = saved.map(({ rule, note }) => {
    const text = formatRule(rule);
    const remark = note.replace(/\s+/g, ' ').trim();
    return remark ? `${text}  # ${remark}\n` : `${text}\n`;
  });
  return lines.join('');
}

function formatRule(rule: string): string {
  if (/[\s,;"'<“‘]/.test(rule)) return `"${rule.replaceAll('"', '""')}"`;
  // A host named `sites` would be read as a header; with its closing dot it is the same host.
  return rules.isTitle(rule) ? `${rule}.` : rule;
}
