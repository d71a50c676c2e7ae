// Ranks patterns and hosts by the requests that they take.
import type { CostRow, Costs, RequestCounts } from '../../../shared/costs.ts';
import type { PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { countFetched } from '../../../shared/urls.ts';
import { withoutLastWord } from '../../crawl/commit/pattern-grouping.ts';
import type { Traffic, TrafficRow } from '../../model/traffic.ts';
import { REST } from '../../url/pattern.ts';
import { trapFinder } from './trap-patterns.ts';

/** This many wasteful query patterns on one path are filters (/shop?colour, /shop?size), and share a row. */
const MIN_FACET_PATTERNS = 5;
const MIN_SWELLING_REQUESTS = 10;
const MIN_SWELLING_WASTE = 0.75;
/** Less will do where the queue grows: filters lead to a few real products while they multiply. */
const MIN_GROWING_WASTE = 0.5;
/** A calendar keeps one or two URLs queued, and the difference is no trend. */
const MIN_TREND_URLS = 3;

const NOTHING = { requests: 0, useful: 0, wasted: 0, entered: 0, left: 0, queued: 0, held: 0 };
const FIGURES = Object.keys(NOTHING) as (keyof typeof NOTHING)[];

type Line = typeof NOTHING & Pick<CostRow, 'host' | 'rule' | 'trap'>;

export interface CostSources {
  /** One for each engine at work. With none, the stored counts stand in. */
  traffic: Traffic[];
  patterns: PatternRow[];
  traps: TrapRow[];
}

const queueOf = ({ counts, revisits }: PatternRow): Partial<Line> => ({
  queued: counts.queued + revisits,
  held: counts.held,
});
const lineOf = (host: string, rule: string, figures: Partial<Line>): Line => ({
  ...NOTHING,
  ...figures,
  host,
  rule,
  trap: null,
});
const sum = <Row>(rows: Row[], of: (row: Row) => number): number => rows.reduce((total, row) => total + of(row), 0);

/** Adds up the lines that have the same rule and trap. */
function merge(lines: Line[]): Line[] {
  const merged = new Map<string, Line>();
  for (const line of lines) {
    const known = merged.get(line.trap ?? line.rule);
    if (known) for (const figure of FIGURES) known[figure] += line[figure];
    else merged.set(line.trap ?? line.rule, { ...line });
  }
  return [...merged.values()];
}

/** A trap or a set of filters has hundreds of small patterns, none of which would show by itself. */
function groupPatterns(lines: Line[], traps: TrapRow[]): Line[] {
  const trapOf = trapFinder(traps);
  const pathOf = ({ rule, trap }: Line): string | undefined => (trap ? undefined : /^[^?]*\?/.exec(rule)?.[0]);
  const named = lines.map((line) => {
    const trap = trapOf({ ...line, pattern: line.rule });
    return trap ? { ...line, rule: trap.pattern, trap: trap.id } : line;
  });
  const paths = new Map<string | undefined, { wasteful: number; useful: number; wasted: number }>();
  for (const line of named) {
    const { wasteful = 0, useful = 0, wasted = 0 } = paths.get(pathOf(line)) ?? {};
    const isWasteful = Number(line.wasted > line.useful);
    paths.set(pathOf(line), {
      wasteful: wasteful + isWasteful,
      useful: useful + line.useful,
      wasted: wasted + line.wasted,
    });
  }
  return merge(
    named.map((line) => {
      const path = pathOf(line);
      const { wasteful = 0, useful = 0, wasted = 0 } = paths.get(path) ?? {};
      // A wiki's one script serves its pages as well as their histories, and those must keep rows of their own.
      const areFilters = wasteful >= MIN_FACET_PATTERNS && wasted >= MIN_SWELLING_WASTE * (useful + wasted);
      return path && areFilters ? { ...line, rule: `${path}${REST}` } : line;
    }),
  );
}

/** The stored counts of a pattern, in the shape of recent requests. */
function storedTraffic({ host, pattern, counts, yield: novelShare }: PatternRow): TrafficRow[] {
  const requests = countFetched(counts);
  const useful = Math.round(requests * (novelShare ?? 0));
  const wasted = novelShare === null ? counts.failed + counts.duplicate : requests - useful;
  return [pattern, null].map((part) => ({ host, pattern: part, requests, useful, wasted, entered: 0, left: 0 }));
}

export function rankCosts({ traffic, patterns, traps }: CostSources, limit: number): Costs {
  const live = traffic.length > 0;
  const rows = live ? traffic.flatMap((part) => part.rows) : patterns.flatMap(storedTraffic);
  const parts: RequestCounts[] = live ? traffic : rows.filter(({ pattern }) => pattern === null);
  const requests = sum(parts, (part) => part.requests);
  const trendSeconds = Math.max(1, ...traffic.map((part) => part.trendSeconds));

  function rank(lines: Line[]): CostRow[] {
    const all = lines
      .filter((line) => line.requests > 0)
      .sort((a, b) => b.requests - a.requests || b.wasted - a.wasted);
    const wasteful = new Set(
      all
        .filter(({ wasted }) => wasted > 0)
        .sort((a, b) => b.wasted - a.wasted)
        .slice(0, limit),
    );
    return all
      .filter((line, index) => index < limit || wasteful.has(line))
      .map(({ host, rule, trap, requests: own, useful, wasted, queued, held, entered, left }) => {
        // URLs also leave the queue unfetched, when they are held, and it cannot have gained more than it has.
        const change = queued === 0 ? 0 : Math.min(entered - left, queued);
        const minWaste = change >= MIN_TREND_URLS ? MIN_GROWING_WASTE : MIN_SWELLING_WASTE;
        const isWasteful = own >= MIN_SWELLING_REQUESTS && wasted >= minWaste * own;
        return {
          ...{ host, rule, trap, requests: own, share: own / requests, useful, wasted, queued, held },
          queueTrend: Math.abs(change) < MIN_TREND_URLS ? 0 : Math.round((change / trendSeconds) * 60),
          swelling: isWasteful && entered > 0 && queued > 0,
        };
      });
  }

  const stored = new Set(patterns.map(({ pattern }) => pattern));
  // A page with a name of its own, such as `seoul-1841`, is stored under the wider pattern.
  const storedAs = (pattern: string): string => {
    const wider = stored.has(pattern) ? undefined : withoutLastWord(pattern);
    return wider !== undefined && stored.has(wider) ? wider : pattern;
  };
  const patternLines = merge([
    ...rows.flatMap((row) => (row.pattern === null ? [] : lineOf(row.host, storedAs(row.pattern), row))),
    ...patterns.map((row) => lineOf(row.host, row.pattern, queueOf(row))),
  ]);
  const hostLines = merge([
    ...rows.flatMap((row) => (row.pattern === null ? lineOf(row.host, row.host, row) : [])),
    ...patterns.map((row) => lineOf(row.host, row.host, queueOf(row))),
  ]);
  return {
    seconds: live ? Math.round(Math.max(...traffic.map(({ seconds }) => seconds))) : null,
    requests,
    useful: sum(parts, (part) => part.useful),
    wasted: sum(parts, (part) => part.wasted),
    patterns: rank(groupPatterns(patternLines, traps)),
    hosts: rank(hostLines),
  };
}
