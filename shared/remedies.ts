import { z } from 'zod';

/** `retry` and `fetch-page` take one URL. The others change a rule or a setting, and may take many. */
export const RemedyKind = z.enum([
  'fetch-page',
  'retry',
  'unblock',
  'release',
  'allow-trap',
  'ignore-robots',
  'add-root',
]);
export type RemedyKind = z.infer<typeof RemedyKind>;

/** A way to get a page that the crawl has left out. */
export const Remedy = z.object({
  kind: RemedyKind,
  /** What it works on: the rules to remove, the trap's pattern, the host, or the URL. */
  subjects: z.array(z.string()),
});
export type Remedy = z.infer<typeof Remedy>;
