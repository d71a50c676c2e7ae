import { say, type Phrase, type Wording } from '../codes/phrases.ts';
import { describeReason } from '../codes/reasons.ts';
import type { MissingAnswer } from '../replay.ts';

/** Where the reason that `why` gives would not say what became of the content. */
const causes: Record<string, Phrase> = {
  noarchive: {
    en: 'The site forbids keeping a copy of it (noarchive).',
    ko: '사이트가 사본 보관을 금지했습니다(noarchive).',
  },
  'not-saved': {
    en: 'The crawl looked at it, but did not save it.',
    ko: '수집 중에 확인만 하고 저장하지는 않았습니다.',
  },
  waiting: { en: 'It is still waiting to be fetched.', ko: '아직 가져오기를 기다리고 있습니다.' },
  'not-seen': { en: 'The crawl never came upon this address.', ko: '수집 중에 이 주소를 만나지 못했습니다.' },
};

export function describeMissing({ reason, evidence }: MissingAnswer, wording: Wording): string {
  const phrase = Object.hasOwn(causes, reason) ? causes[reason] : undefined;
  return phrase ? say(phrase, evidence, wording) : describeReason(reason, evidence, wording);
}

export const missingPageTexts = {
  title: { en: 'This is not in the saved site', ko: '저장된 사이트에 없는 주소입니다' },
  fetch: {
    en: 'While the site still answers, “Fetch what is missing” in Crawldeck adds it.',
    ko: '사이트가 아직 응답한다면 Crawldeck의 “빠진 것 가져오기”로 추가할 수 있습니다.',
  },
  start: { en: 'Go to the first page', ko: '첫 페이지로 가기' },
} satisfies Record<string, Phrase>;
