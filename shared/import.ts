import { z } from 'zod';
import { say, type Phrase, type Wording } from './codes/phrases.ts';

/** Why a part of an archive is not in the crawl. */
const causes = {
  cut: { en: 'it is cut short', ko: '중간에 끊겼습니다' },
  damaged: { en: 'it is damaged', ko: '손상되었습니다' },
  'no-original': {
    en: 'its body is in a record that none of these files holds',
    ko: '본문이 담긴 레코드가 가져온 파일에 없습니다',
  },
  partial: { en: 'it holds only a part of the body', ko: '본문의 일부만 담겨 있습니다' },
  password: { en: 'its request holds a password', ko: '요청에 비밀번호가 들어 있습니다' },
  'too-large': { en: 'it unpacks to more than a file may have', ko: '압축을 풀면 파일 크기 한도를 넘습니다' },
  noarchive: { en: 'it asks not to be archived', ko: '보관하지 말라고 요청한 페이지입니다' },
} satisfies Record<string, Phrase>;

export const ImportLoss = z.object({
  cause: z.enum(Object.keys(causes) as (keyof typeof causes)[]),
  /** For a WARC within a WACZ, both names. */
  file: z.string(),
  offset: z.number().describe('Where the record begins in the file.'),
  url: z.string().nullable(),
});
export type ImportLoss = z.infer<typeof ImportLoss>;

/** All stay open until the import ends. */
export const MAX_IMPORT_FILES = 1000;

/** More are counted, and not named. */
export const MAX_NAMED_LOSSES = 1000;

export const ImportResult = z.object({
  captures: z.number().describe('The answers that were stored.'),
  visits: z.number(),
  lost: z.number().describe('The records, or stretches of a file, that were left out.'),
  losses: z.array(ImportLoss).describe(`The first ${MAX_NAMED_LOSSES} of those.`),
});
export type ImportResult = z.infer<typeof ImportResult>;

/** The files are read first, which counts bytes. Then their captures are stored, oldest first. */
export const ImportProgress = z.object({ stage: z.enum(['reading', 'storing']), done: z.number(), total: z.number() });
export type ImportProgress = z.infer<typeof ImportProgress>;

const lossPhrases = {
  record: {
    en: 'Left out {{url}}: {{why}} ({{file}}, byte {{offset}}).',
    ko: '{{url}} 제외: {{why}}({{file}}, {{offset}}바이트 위치).',
  },
  stretch: {
    en: 'Left out a part of {{file}} at byte {{offset}}: {{why}}.',
    ko: '{{file}}의 {{offset}}바이트 위치 제외: {{why}}.',
  },
} satisfies Record<string, Phrase>;

export const describeCause = (cause: ImportLoss['cause'], wording: Wording): string =>
  say(causes[cause], null, wording);

export function describeLoss(loss: ImportLoss, wording: Wording): string {
  const phrase = loss.url === null ? lossPhrases.stretch : lossPhrases.record;
  return say(phrase, { ...loss, why: describeCause(loss.cause, wording) }, wording);
}
