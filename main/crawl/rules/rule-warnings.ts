import { toWarning, type Problem } from '../../../shared/problem.ts';
import { toAddress } from '../../url/canonical.ts';
import { RuleSet } from './rule-set.ts';
import { compileAndCache } from './rule.ts';
import { withSpellings } from './spelling.ts';
import { hasPlaceholder } from './typed-rule.ts';

const MAX_WARNINGS = 20;
/** Pairs of URLs with only a scheme in common, which are never requested. A rule that takes a pair takes anything. */
const UNLIKE_PAIRS = ['http', 'https'].map((scheme) =>
  [`${scheme}://q.invalid/`, `${scheme}://z.test:81/x/7?y=1`].flatMap((url) => {
    const address = toAddress(url);
    return address ? withSpellings(address) : [];
  }),
);

/** Signs that may be meant as text, as in the glob for hidden files, but more often come from an expression. */
function doubtAbout(rule: string): Problem | undefined {
  if (/^(re|param|exact):/.test(rule)) return undefined;
  if (rule.includes('*') && hasPlaceholder(rule)) return toWarning('star-with-placeholder', { rule });
  const sign = /\$$|(?<=\/)\.(?=\*)/.exec(rule)?.[0];
  return sign ? toWarning('sign-is-text', { rule, sign: `"${sign}"` }) : undefined;
}

/** For rules on any list. */
export const ruleDoubts = (rules: string[]): Problem[] => rules.flatMap((rule) => doubtAbout(rule) ?? []);

/** What the operator should know before these rules, in their saved spelling, are put on a blacklist. */
export function ruleWarnings(rules: string[], roots: string[]): Problem[] {
  const matchers = rules.map(compileAndCache);
  const total = matchers.filter((matcher) => UNLIKE_PAIRS.some((pair) => pair.every((url) => matcher.test(url))));
  const byRule = new Map(total.map(({ text: rule }) => [rule, toWarning('rule-takes-everything', { rule })]));
  const others = new RuleSet(rules.filter((rule) => !byRule.has(rule)));
  for (const url of roots) {
    const address = toAddress(url);
    const rule = address && others.firstMatch(address);
    if (rule && !byRule.has(rule)) byRule.set(rule, toWarning('rule-takes-root', { rule, url }));
  }
  return [...byRule.values(), ...ruleDoubts(rules)].slice(0, MAX_WARNINGS);
}
