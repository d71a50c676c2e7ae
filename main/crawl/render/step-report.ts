import { z } from 'zod';

const LiveControl = z.object({
  number: z.int(),
  tag: z.string(),
  onclick: z.string(),
  href: z.string().nullable(),
  label: z.string(),
  /** Its `aria-label`, `title` and `rel`, which say what an arrow or an icon stands for. */
  hint: z.string(),
  id: z.string(),
  className: z.string(),
  data: z.array(z.string()),
  form: z.string().nullable(),
  nofollow: z.boolean(),
  chrome: z.boolean(),
  isShown: z.boolean(),
  /** `open`: a tab or an accordion whose content is in the page already. */
  role: z.enum(['pager', 'tab', 'accordion', 'open']).nullable(),
});
export type LiveControl = z.infer<typeof LiveControl>;

/** Where a press would have led. */
const Caught = z.object({
  url: z.string(),
  form: z
    .object({ isPost: z.boolean(), charset: z.string(), fields: z.array(z.tuple([z.string(), z.string()])) })
    .optional(),
});
export type Caught = z.infer<typeof Caught>;

/** What the browser says after the page has loaded, and after each step. A page may have a hand in it. */
export const StepReport = z.object({
  /** All that the page has now. Null if they are as before. */
  controls: z.array(LiveControl).nullable(),
  caught: z.array(Caught).default([]),
  /** What a function would do that the handler called on its way. */
  action: z.string().max(40).optional(),
  /** A script threw an error. */
  threw: z.boolean().default(false),
  /** An app's router took it to another page. `isLost`: and did not bring it back. */
  routed: z.boolean().default(false),
  isLost: z.boolean().default(false),
  /** Of blocks of text that the page had not shown before. `grew`: it has more blocks than it had. */
  newChars: z.number().default(0),
  newBlocks: z.number().default(0),
  grew: z.boolean().default(false),
});
export type StepReport = z.infer<typeof StepReport>;
