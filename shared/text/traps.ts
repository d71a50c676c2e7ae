import { sayCode, type Facts, type Language, type Phrase } from './phrases.ts';

/** Why a detector held a URL or kept a page out of the index. */
export const trapReasons = {
  'soft-404': {
    en: 'It is an error page that the site serves with status 200.',
    ko: '상태 코드 200으로 응답하는 오류 페이지입니다.',
  },
} satisfies Record<string, Phrase>;

/** A short name and an explanation, filled from a detection's evidence, for each kind of trap. */
const trapKinds = {
  'redirect-loop': {
    name: { en: 'Redirect loop', ko: '리디렉션 순환' },
    summary: { en: 'Redirects lead in a circle of {{length}}.', ko: '리디렉션이 주소 {{length}}개를 맴돕니다.' },
  },
  'redirect-chain': {
    name: { en: 'Endless redirects', ko: '끝없는 리디렉션' },
    summary: {
      en: '{{hops}} redirects in a row led to no page.',
      ko: '리디렉션을 {{hops}}번 따라갔지만 페이지가 나오지 않았습니다.',
    },
  },
} satisfies Record<string, { name: Phrase; summary: Phrase }>;

export type TrapKind = keyof typeof trapKinds;

const kindTexts = (part: 'name' | 'summary'): Record<string, Phrase> =>
  Object.fromEntries(Object.entries(trapKinds).map(([kind, texts]) => [kind, texts[part]]));
const names = kindTexts('name');
const summaries = kindTexts('summary');

export function nameTrap(kind: string, language: Language): string {
  return sayCode(names, kind, null, language);
}

export function describeTrap(kind: string, evidence: Facts, language: Language): string {
  return sayCode(summaries, kind, evidence, language);
}
