import { say, type Phrase, type Wording } from '../codes/phrases.ts';
import type { Remedy, RemedyKind } from '../remedies.ts';

const remedies: Record<RemedyKind, Phrase> = {
  'fetch-page': {
    en: "Fetches just this page. Its links stay under the crawl's rules.",
    ko: '이 페이지만 가져옵니다. 페이지의 링크에는 기존 규칙이 그대로 적용됩니다.',
  },
  retry: { en: 'Asks for this page again.', ko: '이 페이지를 다시 요청합니다.' },
  unblock: { en: 'Takes {{subject}} off the blacklist.', ko: '차단 목록에서 제거합니다: {{subject}}' },
  release: { en: 'Lifts your hold on {{subject}}', ko: '보류를 해제합니다: {{subject}}' },
  'allow-trap': {
    en: 'Crawls all of {{subject}}, which may have no end.',
    ko: '{{subject}} 전체를 수집합니다. 끝이 없을 수도 있습니다.',
  },
  'ignore-robots': {
    en: 'Crawls all that robots.txt, noindex and nofollow keep out on {{subject}}. Only for a site that is yours to crawl.',
    ko: '{{subject}}에서 robots.txt, noindex, nofollow가 막는 페이지를 모두 수집합니다. 수집 권한이 있는 사이트에만 쓰세요.',
  },
  'add-root': {
    en: 'Crawls from this page as from any root, which takes in the rest of its site.',
    ko: '이 페이지를 시작 URL로 삼아 해당 사이트의 나머지도 수집합니다.',
  },
};

/** What a remedy will fetch. */
export function describeRemedy({ kind, subjects }: Remedy, wording: Wording): string {
  return say(remedies[kind], { subject: subjects.join(', ') }, wording);
}
