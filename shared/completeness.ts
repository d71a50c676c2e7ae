import { z } from 'zod';
import { Facts, say, type Wording } from './codes/phrases.ts';
import { describeReason } from './codes/reasons.ts';

export const MAX_MISSING_PER_CALL = 1000;

/** An address that a saved page asks for in vain. */
export const MissingAddress = z.object({
  url: z.string(),
  page: z.string().optional().describe('The page that asked for it.'),
  isPage: z.boolean().optional().describe('It is shown as a page or in a frame, and is no image, script or data.'),
});
export type MissingAddress = z.infer<typeof MissingAddress>;

export const MissingFile = MissingAddress.extend({
  page: z.string(),
  pages: z.number().describe('How many pages need it.'),
  reason: z.string().describe('The reason of its URL, or `never-requested`, `waiting`, `not-kept` or `noarchive`.'),
  evidence: Facts.nullable(),
  fetchable: z.boolean().describe('Whether `fetchMissing` is likely to get it.'),
});
export type MissingFile = z.infer<typeof MissingFile>;

export const Completeness = z.object({
  done: z.boolean().describe('False if `withinMs` ended first. Ask again, and the check goes on.'),
  checkedPages: z.number(),
  incompletePages: z.number(),
  total: z.number(),
  fetchable: z.number(),
  missing: z.array(MissingFile).describe('Those that can be fetched come first, then those that most pages need.'),
});
export type Completeness = z.infer<typeof Completeness>;

const OWN_REASONS = new Map(
  Object.entries({
    'never-requested': { en: 'The crawl did not ask for it.', ko: '수집할 때 요청하지 않았습니다.' },
    waiting: { en: 'It is still in the queue.', ko: '아직 대기열에 있습니다.' },
    'not-kept': {
      en: 'It was found, but its content was not saved.',
      ko: '파일은 확인했지만 내용을 저장하지 않았습니다.',
    },
    noarchive: { en: 'The site forbids archiving it.', ko: '사이트가 보존을 금지한 파일입니다.' },
  }),
);

export function describeMissing(
  { reason, evidence }: Pick<MissingFile, 'reason' | 'evidence'>,
  wording: Wording,
): string {
  const own = OWN_REASONS.get(reason);
  return own ? say(own, null, wording) : describeReason(reason, evidence, wording);
}

/** All that can be fetched, in lists that `fetchMissing` takes. They are read first, since a fetch changes them. */
export async function fetchableLists(
  check: (slice: { offset: number; limit: number }) => Promise<Completeness>,
): Promise<MissingAddress[][]> {
  const lists: MissingAddress[][] = [];
  for (let offset = 0, count = 1; offset < count; offset += MAX_MISSING_PER_CALL) {
    const { missing, fetchable } = await check({ offset, limit: MAX_MISSING_PER_CALL });
    const list = missing.flatMap(({ url, page, isPage, fetchable }) => (fetchable ? { url, page, isPage } : []));
    if (list.length > 0) lists.push(list);
    count = fetchable;
  }
  return lists;
}
