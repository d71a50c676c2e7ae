import type { RuleEffect } from '../../../shared/rules.ts';
import type { UrlRow } from '../../../shared/urls.ts';
import type { ScannedUrl } from '../../model/records.ts';

const MAX_EXAMPLES = 10;

export function noEffect(rule: string): RuleEffect {
  return { rule, queued: 0, indexed: 0, held: 0, total: 0, examples: [], complete: true };
}

export function addToEffect(effect: RuleEffect, { href, state }: Pick<UrlRow, 'state'> & { href: string }): void {
  effect.total++;
  if (state === 'queued' || state === 'fetching') effect.queued++;
  else if (state === 'indexed' || state === 'held') effect[state]++;
  // Up to half of the examples are kept for indexed pages: the operator most needs to see what would leave the search.
  const replaceable =
    state === 'indexed' && effect.indexed <= MAX_EXAMPLES / 2
      ? effect.examples.findLastIndex((example) => example.state !== 'indexed')
      : -1;
  if (effect.examples.length < MAX_EXAMPLES) effect.examples.push({ url: href, state });
  else if (replaceable !== -1) effect.examples[replaceable] = { url: href, state };
}

/** For a rule that only steers the queue. To it, an indexed page that waits for its revisit is a queued URL. */
export function addToQueueEffect(effect: RuleEffect, url: ScannedUrl): void {
  addToEffect(effect, { ...url, state: url.revisit ?? url.state });
}
