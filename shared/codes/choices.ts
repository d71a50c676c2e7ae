import type { Language, Phrase } from './phrases.ts';

/** The labels of settings' choices, keyed by `setting-value`. */
const choices: Record<string, Phrase> = {
  'scope-host': { en: "The roots' hosts", ko: '시작 URL의 호스트' },
  'scope-path': { en: "Under the roots' folders", ko: '시작 URL의 폴더 아래' },
  'scope-domain': { en: "The roots' domains, with subdomains", ko: '시작 URL의 도메인과 하위 도메인' },
  'scope-any': { en: 'Anywhere', ko: '제한 없음' },
  'sitemaps-listed': { en: 'Those that robots.txt names', ko: 'robots.txt에 적힌 것만' },
  'sitemaps-guess': { en: 'Those, and /sitemap.xml', ko: '/sitemap.xml도 함께' },
  'sitemaps-off': { en: 'None', ko: '읽지 않음' },
  'assets-off': { en: 'Leave them', ko: '가져오지 않음' },
  'assets-check': { en: 'Check that they work', ko: '열리는지만 확인' },
  'assets-save': { en: 'Save them', ko: '저장' },
  'render-off': { en: 'Never', ko: '실행 안 함' },
  'render-auto': { en: 'Where a page needs it', ko: '필요한 페이지만' },
  'render-always': { en: 'On every page', ko: '모든 페이지' },
};

/** A value with no label, such as a number, is returned as it is. */
export function nameChoice(key: string, value: string, language: Language): string {
  return choices[`${key}-${value}`]?.[language] ?? value;
}
