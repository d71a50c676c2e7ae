import { z } from 'zod';

export const PageMarkdown = z.object({
  /** Where the address that was asked for led. */
  url: z.string(),
  title: z.string(),
  /** The page's own, as YYYY-MM-DD. */
  date: z.string().nullable(),
  /** In ISO 8601. */
  fetchedAt: z.string().nullable(),
  markdown: z.string(),
});
export type PageMarkdown = z.infer<typeof PageMarkdown>;
