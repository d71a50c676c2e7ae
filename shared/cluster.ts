import { z } from 'zod';

/** One process that is working on a crawl held in PostgreSQL. */
export const WorkerRow = z.object({
  id: z.string(),
  name: z.string(),
  joinedAt: z.number(),
  /** How many hosts it has leased. `hosts` lists only the first few. */
  hostCount: z.number(),
  hosts: z.array(z.string()),
  pagesPerSecond: z.number(),
  inFlight: z.number(),
});
export type WorkerRow = z.infer<typeof WorkerRow>;

export const Joining = z.object({
  /** By default the machine's name and the process id. */
  name: z.string().trim().min(1).max(100).optional(),
  /** How long a worker that stops responding keeps its hosts, in ms. */
  lease: z.int().min(1000).max(600_000).default(10_000),
});
export type Joining = z.infer<typeof Joining>;

/** Whether a crawl's id, or what was typed for it, names a database and not a folder. */
export function isStoreAddress(location: string): boolean {
  return /^\s*postgres(ql)?:\/\//i.test(location);
}

/** Removes the password from any `postgres://` URL in a message, even a malformed one. */
export function withoutStorePassword(text: string): string {
  return text
    .replace(/(postgres\w*:\/*[^\s:/@]*):\S*@/gi, '$1@')
    .replace(/(postgres\w*:\S*[?&]password=)[^\s&'"]*/gi, '$1…');
}
