import { sayCode, type Facts, type Language, type Phrase } from '../codes/phrases.ts';

const rankFactors = {
  text: { en: 'The words are in its text.', ko: '본문에 검색어가 있습니다.' },
  title: { en: 'The words are in its title.', ko: '제목에 검색어가 있습니다.' },
  headings: { en: 'The words are in its headings.', ko: '소제목에 검색어가 있습니다.' },
  url: { en: 'The words are in its address.', ko: '주소에 검색어가 있습니다.' },
  anchors: { en: 'Links to it use the words.', ko: '이 페이지로 오는 링크에 검색어가 있습니다.' },
  name: {
    en: 'Its title, its address, a heading or a link to it says just what you asked for.',
    ko: '제목, 주소, 소제목 또는 들어오는 링크가 검색어와 일치합니다.',
  },
  closeness: { en: 'The words stand close together.', ko: '검색어가 서로 가까이 있습니다.' },
  'own-page': {
    en: 'The matching text is its own. Other results only show it, as a listing or a diff does.',
    ko: '일치하는 글이 원래 실린 페이지입니다. 다른 결과는 목록이나 차이 보기처럼 그 글을 옮겨 보여 줍니다.',
  },
  pagerank: {
    en: 'Its PageRank is {{times}} times the average.',
    ko: 'PageRank가 평균의 {{times}}배입니다.',
  },
  depth: { en: 'It is at depth {{depth}} from a root.', ko: '시작 URL에서 깊이 {{depth}}에 있습니다.' },
  listing: {
    en: '{{percent}}% of it is lists of links, as in an index.',
    ko: '색인처럼 내용의 {{percent}}%가 링크 목록입니다.',
  },
  untranslated: {
    en: 'It is not written in the language that it declares.',
    ko: '페이지가 밝힌 언어로 쓰여 있지 않습니다.',
  },
  'all-words': {
    en: 'It has all the words, so it comes before partial matches.',
    ko: '모든 검색어가 있어 일부만 일치하는 페이지보다 앞에 옵니다.',
  },
  spam: {
    en: 'It looks like spam, so it comes after honest pages.',
    ko: '스팸으로 보여 정상 페이지보다 뒤에 옵니다.',
  },
} satisfies Record<string, Phrase>;
export type RankFactor = keyof typeof rankFactors;

const spamSignals = {
  'keyword-stuffing': {
    en: 'Keyword stuffing: “{{words}}” occur {{times}} times and make up {{percent}}% of a passage.',
    ko: '키워드 반복: “{{words}}” 단어가 {{times}}번 나와 한 구간의 {{percent}}%를 차지합니다.',
  },
  'hidden-text': {
    en: 'Hidden text: {{words}} words that readers cannot see, such as “{{sample}}”.',
    ko: '숨겨진 텍스트: 독자에게 보이지 않는 단어가 {{words}}개 있습니다. 예: “{{sample}}”',
  },
  doorway: {
    en: 'Doorway page: one of {{pages}} that differ in little but their titles and all lead to {{target}}.',
    ko: '도어웨이 페이지: 제목만 바꾼 채 모두 {{target}} 주소로 연결되는 페이지 {{pages}}개 중 하나입니다.',
  },
  'link-farm': {
    en: 'Link farm: one of {{pages}} thin pages that link to each other and promote {{target}}.',
    ko: '링크 농장: 서로 링크하며 {{target}} 순위를 끌어올리는 부실한 페이지 {{pages}}개 중 하나입니다.',
  },
  'link-ring': {
    en: 'Link farm: one of {{pages}} thin pages on {{sites}} sites that do little but link to each other.',
    ko: '링크 농장: 사이트 {{sites}}곳에서 서로 링크만 하는 부실한 페이지 {{pages}}개 중 하나입니다.',
  },
  'link-clique': {
    en: 'Link farm: one of {{pages}} thin pages that link to each other under the same keywords, such as “{{words}}”.',
    ko: '링크 농장: 같은 키워드로 서로 링크하는 빈약한 페이지 {{pages}}개 중 하나입니다. 예: “{{words}}”',
  },
  'link-farm-target': {
    en: 'Promoted by a link farm: {{pages}} of the {{links}} pages that link to it belong to one.',
    ko: '링크 농장의 대상: 이 페이지로 링크하는 {{links}}개 중 {{pages}}개가 링크 농장에 속합니다.',
  },
} satisfies Record<string, Phrase>;
export type SpamKind = keyof typeof spamSignals;

/** The gateway's results page. */
export const searchPageTexts = {
  title: { en: 'Crawldeck search', ko: 'Crawldeck 검색' },
  search: { en: 'Search', ko: '검색' },
  where: { en: 'Where to search', ko: '검색 범위' },
  allCrawls: { en: 'All crawls', ko: '모든 수집' },
  elsewhere: { en: 'Search is at /search.', ko: '검색은 /search에서 할 수 있습니다.' },
  hint: {
    en: 'Type words. You can also use "a phrase", -word, OR, prefix*, site:, title:, inurl:, lang:, after:, before:, is:new, is:changed and is:gone.',
    ko: '검색어를 입력하세요. "구절", -단어, OR, 접두어*, site:, title:, inurl:, lang:, after:, before:, is:new, is:changed, is:gone도 쓸 수 있습니다.',
  },
  range: { en: 'Results {{first}} to {{last}} of {{total}}', ko: '결과 {{total}}개 중 {{first}}~{{last}}' },
  nothing: { en: 'No page matches.', ko: '일치하는 페이지가 없습니다.' },
  noMore: { en: 'There are no further results.', ko: '더 이상 결과가 없습니다.' },
  suggestion: { en: 'Did you mean:', ko: '이것을 찾으셨나요?' },
  partial: { en: 'lacks some of the words', ko: '일부 검색어 없음' },
  gone: { en: 'gone from the site', ko: '사이트에서 사라짐' },
  copies: { en: 'copies: {{count}}', ko: '사본 {{count}}개' },
  spam: { en: 'Likely spam.', ko: '스팸 의심.' },
  why: { en: 'Why it ranks here', ko: '순위 근거' },
  host: { en: 'Host', ko: '호스트' },
  language: { en: 'Language', ko: '언어' },
  all: { en: 'All', ko: '전체' },
  paging: { en: 'Pages of results', ko: '결과 페이지' },
  prev: { en: 'Previous', ko: '이전' },
  next: { en: 'Next', ko: '다음' },
} satisfies Record<string, Phrase>;

export function describeRankFactor(factor: string, facts: Facts | null | undefined, language: Language): string {
  return sayCode(rankFactors, factor, facts, language);
}

export function describeSpamSignal(kind: string, facts: Facts | null | undefined, language: Language): string {
  return sayCode(spamSignals, kind, facts, language);
}
