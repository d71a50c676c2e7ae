import { z } from 'zod';
import { SavedRule } from './rules.ts';

export const ActionName = z.enum([
  'block',
  'unblock',
  'importRules',
  'removeRules',
  'editNote',
  'allow',
  'unallow',
  'hold',
  'unhold',
  'moveToFront',
  'ignoreParameter',
  'unignoreParameter',
  'ignorePart',
  'watchPart',
  'setPace',
  'retry',
  'changeSetup',
  'fetchPage',
  'fetchAgain',
  'ignoreRobots',
  'addRoot',
]);
export type ActionName = z.infer<typeof ActionName>;

/** `sharedBlacklist` is the blacklist for all crawls. */
export const RuleListName = z.enum(['blacklist', 'sharedBlacklist', 'allowed', 'held']);
export type RuleListName = z.infer<typeof RuleListName>;

/**
 * One difference that an action made to the rules, the roots or the settings. In a list, `before` is null for an added
 * entry and `after` for a removed one, and `index` is the entry's place in the list as it was.
 */
export const ConfigChange = z.discriminatedUnion('what', [
  z.object({ what: RuleListName, index: z.number(), before: SavedRule.nullable(), after: SavedRule.nullable() }),
  z.object({
    what: z.literal('roots'),
    index: z.number(),
    before: z.string().nullable(),
    after: z.string().nullable(),
  }),
  z.object({ what: z.literal('settings'), name: z.string(), before: z.unknown(), after: z.unknown() }),
]);
export type ConfigChange = z.infer<typeof ConfigChange>;

export const ActionSummary = z.object({
  /** What `undo` takes. */
  id: z.number(),
  name: ActionName,
  /** The rule or URL that it was given; empty if it had none, or several. */
  subject: z.string(),
  at: z.number(),
});
export type ActionSummary = z.infer<typeof ActionSummary>;

/** What a command changed. `undo` reverses just this. */
export const Action = ActionSummary.extend({
  changes: z.array(ConfigChange),
  /** How many URLs it gave another state or place in the queue. In a large running crawl, those so far. */
  urls: z.number(),
});
export type Action = z.infer<typeof Action>;

/** False for an action that found everything as it wanted it, such as blocking a rule that is listed. */
export function changedAnything({ changes, urls }: Action): boolean {
  return changes.length > 0 || urls > 0;
}
