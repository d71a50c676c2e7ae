import type { Facts } from '../../../shared/text/phrases.ts';
import type { SpamKind } from '../../../shared/text/search.ts';

export interface SpamSignal {
  kind: SpamKind;
  facts: Facts;
}
