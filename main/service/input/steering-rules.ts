import type { CrawlConfig } from '../../model/crawl-config.ts';

export type SteeringList = 'allowed' | 'held';

const OPPOSITE = { allowed: 'held', held: 'allowed' } as const;

/** Adds the rule to one list and takes it off the other. Its date makes it later than all rules of the other list. */
export function withRule(config: CrawlConfig, list: SteeringList, rule: string): Partial<CrawlConfig> {
  const opposed = config[OPPOSITE[list]].filter((saved) => saved.rule !== rule);
  const latest = opposed.reduce((time, { addedAt = 0 }) => Math.max(time, addedAt), -1);
  const listed = config[list].find((saved) => saved.rule === rule);
  const added = { rule, note: listed?.note ?? '', addedAt: Math.max(Date.now(), latest + 1) };
  const entry = listed && (listed.addedAt ?? 0) > latest ? listed : added;
  const rules = listed ? config[list].map((saved) => (saved === listed ? entry : saved)) : [...config[list], entry];
  return { [list]: rules, [OPPOSITE[list]]: opposed };
}
