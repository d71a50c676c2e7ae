import type { LearntRule } from '../../../shared/link-rules.ts';
import type { Call } from '../../page/page.ts';
import { postOf } from '../../url/post.ts';
import type { Clock } from '../../util/clock.ts';
import { coversCall, coversPage, parseLinkRule, type LinkRule } from '../rules/link-rule.ts';
import { learnRule, type Sample } from './learn.ts';
import type { PageContext } from './template.ts';

const MAX_RULES = 200;
const MAX_FUNCTIONS = 50;
/** Each keeps its page's scripts in memory. */
const MAX_SAMPLES_PER_FUNCTION = 24;
/** A function that has thrown on this many pages, as when robots.txt forbids its file, is worth no more browser time. */
const MAX_FAILED_PAGES = 5;

/** A script file may change unseen, since a rule spares fetching it. An older rule is learnt again before it is used. */
const MAX_RULE_AGE_MS = 24 * 3600_000;

const functionOf = ({ name, args }: Call): string => `${name}/${args.length}`;

/** A stored rule that this release cannot read is learnt again. */
function compile(learnt: LearntRule): (LinkRule & { learnt: LearntRule })[] {
  try {
    return [{ ...parseLinkRule(learnt.rule), learnt }];
  } catch {
    return [];
  }
}

/** The rules that have been learnt on one host, and the calls from which more may be. */
export class HostRules {
  /** Newest first, since a newer rule was learnt where the older ones did not hold. */
  private rules: (LinkRule & { learnt: LearntRule })[] = [];
  private readonly samples = new Map<string, Sample[]>();
  private readonly failures = new Map<string, number>();

  constructor(private readonly clock: Pick<Clock, 'now'>) {}

  load(stored: LearntRule[]): void {
    this.rules = stored.flatMap(compile);
  }

  get learnt(): LearntRule[] {
    return this.rules.map(({ learnt }) => learnt);
  }

  /** Those that hold in this page. */
  inPage(page: PageContext): LinkRule[] {
    const oldest = this.clock.now() - MAX_RULE_AGE_MS;
    return this.rules.filter((rule) => (rule.learnt.checkedAt ?? 0) >= oldest && holdsIn(rule, page));
  }

  /** The rules by which a form is posted to this path. */
  postingTo(pathname: string): LinkRule[] {
    return this.rules.filter(({ template }) => template && postOf(template)?.url.split('?', 1)[0] === pathname);
  }

  keepsFailing(call: Call): boolean {
    return (this.failures.get(functionOf(call)) ?? 0) >= MAX_FAILED_PAGES;
  }

  /** Takes the calls that the browser made in one page, and those that threw. Returns whether a rule was learnt. */
  learn(samples: Sample[], failed: Call[]): boolean {
    const before = this.rules;
    for (const key of new Set(failed.map(functionOf))) this.failures.set(key, (this.failures.get(key) ?? 0) + 1);
    for (const key of new Set(samples.map(({ call }) => functionOf(call)))) {
      this.failures.delete(key);
      this.learnFunction(
        key,
        samples.filter(({ call }) => functionOf(call) === key),
      );
    }
    return this.rules !== before;
  }

  private learnFunction(key: string, fresh: Sample[]): void {
    const [{ page }] = fresh as [Sample];
    const earlier = (this.samples.get(key) ?? []).filter((sample) => sample.page.url.href !== page.url.href);
    const all = [...fresh, ...earlier];
    if (this.samples.has(key) || this.samples.size < MAX_FUNCTIONS)
      this.samples.set(
        key,
        [...fresh.slice(0, MAX_SAMPLES_PER_FUNCTION / 4), ...earlier].slice(0, MAX_SAMPLES_PER_FUNCTION),
      );
    const ofPath = all.filter((sample) => sample.page.url.pathname === page.url.pathname);
    const learnt = learnRule(all) ?? learnRule(ofPath) ?? learnRule(fresh);
    const [rule] = learnt ? compile({ ...learnt, checkedAt: this.clock.now() }) : [];
    if (!rule) return;
    const isReplaced = (old: (typeof this.rules)[number]): boolean =>
      old.learnt.rule === rule.learnt.rule
        ? rule.learnt.needs.every((need) => old.learnt.needs.includes(need))
        : all.some((sample) => isUsedFor(old, sample)) &&
          all.every((sample) => !isUsedFor(old, sample) || isUsedFor(rule, sample));
    this.rules = [rule, ...this.rules.filter((old) => !isReplaced(old))].slice(0, MAX_RULES);
  }
}

function holdsIn(rule: LinkRule & { learnt: LearntRule }, page: PageContext): boolean {
  return coversPage(rule, page.url) && rule.learnt.needs.every((need) => page.source.includes(need));
}

function isUsedFor(rule: LinkRule & { learnt: LearntRule }, { call, page }: Sample): boolean {
  return rule.parameters.length === call.args.length && coversCall(rule, call) && holdsIn(rule, page);
}
