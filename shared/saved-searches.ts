import { z } from 'zod';

export const MAX_SAVED_SEARCHES = 100;

export const SavedQuery = z.string().trim().min(1).max(500);

export const SavedSearch = z.object({
  query: z.string(),
  /** The latest pages that have come to match and are not marked as read, and the number of all such pages. */
  matches: z.array(z.object({ url: z.string(), title: z.string(), foundAt: z.number() })),
  total: z.number(),
});
export type SavedSearch = z.infer<typeof SavedSearch>;
