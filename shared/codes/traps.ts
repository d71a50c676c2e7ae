import { sayCode, type Facts, type Language, type Phrase } from './phrases.ts';

/** Why a detector held a URL or kept a page out of the index. */
export const trapReasons = {
  'soft-404': {
    en: 'It is an error page that the site serves with status 200.',
    ko: '상태 코드 200으로 응답하는 오류 페이지입니다.',
  },
  'empty-page': {
    en: 'It lies in a trap, and has no text or figures of its own.',
    ko: '트랩 안에 있으며, 고유한 글이나 수치가 없는 페이지입니다.',
  },
  view: { en: 'It is another view of {{of}}', ko: '다음 페이지를 다른 방식으로 보여 줍니다: {{of}}' },
  barren: {
    en: 'The pages around it brought nothing new in {{barren}} fetches.',
    ko: '주변 페이지를 {{barren}}번 요청했지만 새 내용이 없었습니다.',
  },
  cycle: {
    en: 'Its address goes round in a circle, and {{barren}} like it brought nothing new.',
    ko: '주소가 되풀이되며, 비슷한 주소 {{barren}}개에 새 내용이 없었습니다.',
  },
  alias: {
    en: 'It differs from a fetched URL only in {{name}}, which made no difference {{repeats}} times.',
    ko: '이미 받은 URL과 {{name}}만 다르며, 이 값은 {{repeats}}번 모두 내용과 무관했습니다.',
  },
  'barren-view': {
    en: 'It adds {{added}} to a page, which brought nothing new {{barren}} times.',
    ko: '페이지에 {{added}} 부분을 덧붙인 주소로, {{barren}}번 모두 새 내용이 없었습니다.',
  },
  generated: {
    en: 'It lies where the site makes up a page for any address.',
    ko: '어떤 주소에나 페이지를 지어내는 영역에 있습니다.',
  },
  tarpit: {
    en: 'It lies where {{pages}} pages in a row reused the same phrases and led only to more such pages.',
    ko: '페이지 {{pages}}개가 잇달아 같은 어구를 짜깁기하고 비슷한 페이지로만 이어진 영역에 있습니다.',
  },
  'endless-hosts': {
    en: 'It is on one more of {{hosts}} subdomains that lead to ever new ones.',
    ko: '새 하위 도메인으로 계속 이어지는 호스트 {{hosts}}개에 이어 나온 주소입니다.',
  },
  'endless-response': {
    en: 'All {{answers}} answers of its pattern had to be cut off.',
    ko: '같은 패턴의 응답 {{answers}}개가 모두 끝나지 않아 중단되었습니다.',
  },
  'behind-trap': {
    en: 'No fetched page links to it, and it lies in the trap {{pattern}}, where the crawl has stopped.',
    ko: '수집한 페이지 중 이 주소로 연결된 것이 없으며, 수집을 멈춘 트랩 {{pattern}} 안에 있습니다.',
  },
  ceiling: {
    en: 'Its pattern was still growing at the ceiling of {{ceiling}} fetches.',
    ko: '요청 상한 {{ceiling}}번에 이르러서도 패턴이 계속 늘어났습니다.',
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
  calendar: {
    name: { en: 'Calendar', ko: '달력' },
    summary: {
      en: 'Dates lead on without end. The last {{barren}} fetches brought nothing new.',
      ko: '날짜가 끝없이 이어집니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  facets: {
    name: { en: 'Filter combinations', ko: '필터 조합' },
    summary: {
      en: 'The same choices come in ever new combinations. The last {{barren}} fetches brought nothing new.',
      ko: '같은 선택지가 계속 새로 조합됩니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  'endless-pager': {
    name: { en: 'Endless pager', ko: '끝없는 페이지 넘김' },
    summary: {
      en: 'There is always a next page. The last {{barren}} fetches brought nothing new.',
      ko: '다음 페이지가 끝없이 나옵니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  'folder-cycle': {
    name: { en: 'Folder cycle', ko: '폴더 순환' },
    summary: {
      en: 'A folder contains itself. The last {{barren}} fetches brought nothing new.',
      ko: '폴더 안에 자기 자신이 들어 있습니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  'catch-all': {
    name: { en: 'Catch-all page', ko: '모든 주소에 같은 페이지' },
    summary: {
      en: 'Every path gets the same page, whose links lead ever deeper. The last {{barren}} fetches brought nothing new.',
      ko: '어느 경로에나 같은 페이지가 나오고 링크가 계속 깊어집니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  'growing-query': {
    name: { en: 'Growing query', ko: '길어지는 쿼리' },
    summary: {
      en: 'Each page adds to its own address. The last {{barren}} fetches brought nothing new.',
      ko: '페이지마다 자기 주소에 값을 덧붙입니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  'near-copies': {
    name: { en: 'Near copies', ko: '거의 같은 페이지' },
    summary: {
      en: 'One page comes at ever new addresses. The last {{barren}} fetches brought nothing new.',
      ko: '같은 페이지가 계속 새 주소로 나옵니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  barren: {
    name: { en: 'Barren pages', ko: '소득 없는 페이지' },
    summary: {
      en: 'These pages keep leading to more like them. The last {{barren}} fetches brought nothing new.',
      ko: '비슷한 페이지가 계속 이어집니다. 최근 요청 {{barren}}번에 새 내용이 없었습니다.',
    },
  },
  views: {
    name: { en: 'Views of the same pages', ko: '같은 페이지의 여러 보기' },
    summary: {
      en: 'Adding {{added}} to a page brought nothing new {{barren}} times.',
      ko: '페이지에 {{added}} 부분을 덧붙여도 {{barren}}번 모두 새 내용이 없었습니다.',
    },
  },
  'session-token': {
    name: { en: 'Session token', ko: '세션 토큰' },
    summary: {
      en: 'The value of {{name}} keeps changing, and made no difference {{repeats}} times.',
      ko: '{{name}} 값이 계속 바뀌지만 {{repeats}}번 모두 내용은 같았습니다.',
    },
  },
  'idle-parameter': {
    name: { en: 'Idle parameter', ko: '내용과 무관한 매개변수' },
    summary: {
      en: 'On these pages {{name}} made no difference {{repeats}} times.',
      ko: '이 페이지들에서 {{name}} 값은 {{repeats}}번 모두 내용과 무관했습니다.',
    },
  },
  'generated-space': {
    name: { en: 'Generated space', ko: '자동 생성 영역' },
    summary: {
      en: 'Each of {{probes}} made-up addresses got fresh text and fresh links.',
      ko: '지어낸 주소 {{probes}}개 모두에 새 글과 새 링크가 나왔습니다.',
    },
  },
  tarpit: {
    name: { en: 'Tarpit', ko: '타르핏' },
    summary: {
      en: '{{pages}} pages in a row were stitched from the same phrases, and each led to more.',
      ko: '페이지 {{pages}}개가 잇달아 같은 어구를 짜깁기했으며, 저마다 새 페이지로 이어졌습니다.',
    },
  },
  'endless-hosts': {
    name: { en: 'Endless subdomains', ko: '끝없는 하위 도메인' },
    summary: {
      en: '{{hosts}} subdomains led to one another, with no end in sight.',
      ko: '하위 도메인 {{hosts}}개가 서로 이어지며 끝이 보이지 않습니다.',
    },
  },
  'endless-response': {
    name: { en: 'Endless response', ko: '끝나지 않는 응답' },
    summary: {
      en: 'Answers cut off at the size or time limit: {{answers}}.',
      ko: '크기 또는 시간 한도에서 중단한 응답: {{answers}}개.',
    },
  },
  doubtful: {
    name: { en: 'Keeps growing', ko: '계속 늘어나는 패턴' },
    summary: {
      en: 'Nothing shows whether these pages are real. They are crawled up to the ceiling of {{ceiling}} fetches.',
      ko: '실제 페이지인지 알 수 없어 요청 상한 {{ceiling}}번까지 수집합니다.',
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
