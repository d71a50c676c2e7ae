import type { ChangeEntry, FieldChange, Fold, NewsKind, PageField } from '../changes.ts';
import { say, type Language, type Phrase } from '../codes/phrases.ts';

export const newsNames: Record<NewsKind, Phrase> = {
  new: { en: 'New', ko: '새 페이지' },
  changed: { en: 'Changed', ko: '변경됨' },
  gone: { en: 'Gone', ko: '사라짐' },
};

export const foldNames: Record<Fold, Phrase> = {
  noise: { en: 'Changes by itself', ko: '저절로 바뀜' },
  ignored: { en: 'Ignored', ko: '무시함' },
  copy: { en: 'Another address', ko: '같은 페이지의 다른 주소' },
  list: { en: 'List', ko: '목록' },
  repeat: { en: 'Same edit', ko: '같은 수정' },
  late: { en: 'Found late', ko: '뒤늦게 수집함' },
};

export const fieldNames: Record<PageField, Phrase> = {
  status: { en: 'Status', ko: '상태 코드' },
  redirect: { en: 'Redirect', ko: '리디렉션' },
  title: { en: 'Title', ko: '제목' },
  noindex: { en: 'Indexing', ko: '색인' },
};

export const changePhrases = {
  title: { en: 'Changes of {{name}}', ko: '{{name}} 변경 사항' },
  titleOfAll: { en: 'Changes of all crawls', ko: '모든 수집의 변경 사항' },
  nothing: { en: 'Nothing is new, changed or gone.', ko: '새로 생기거나 바뀌거나 사라진 페이지가 없습니다.' },
  noVisit: { en: 'There has been no recrawl yet.', ko: '아직 재수집한 적이 없습니다.' },
  visit: { en: 'Visit of {{time}}', ko: '{{time}} 방문' },
  alsoOn: {
    en: 'The same edit is on {{pages|other page|other pages}}.',
    ko: '다른 페이지 {{pages}}개에도 같은 수정이 있습니다.',
  },
  more: { en: 'and {{more}} more', ko: '외 {{more}}개' },
  noText: { en: 'Its bytes differ. It has no text to compare.', ko: '내용이 바뀌었지만 비교할 글은 없습니다.' },
} satisfies Record<string, Phrase>;

const fieldPhrases = {
  status: { en: 'Status: {{before}} → {{after}}', ko: '상태 코드: {{before}} → {{after}}' },
  title: { en: 'Title: “{{before}}” → “{{after}}”', ko: '제목: “{{before}}” → “{{after}}”' },
  redirect: { en: 'Redirect: now to {{after}}', ko: '리디렉션: 이제 {{after}}(으)로 이동' },
  noRedirect: { en: 'Redirect: no longer to {{before}}', ko: '리디렉션: 더는 {{before}}(으)로 이동하지 않음' },
  noindex: { en: 'Indexing: now forbidden (noindex)', ko: '색인: 이제 금지됨(noindex)' },
  index: { en: 'Indexing: allowed again (noindex is gone)', ko: '색인: 다시 허용됨(noindex 없어짐)' },
} satisfies Record<string, Phrase>;

export function describeField({ field, before, after }: FieldChange, language: Language): string {
  const ended = field === 'redirect' ? 'noRedirect' : field === 'noindex' ? 'index' : field;
  return say(fieldPhrases[after ? field : ended], { before, after }, language);
}

/** What an entry says besides its text. */
export function notesOf({ change, fields, added, removed, alsoOnTotal }: ChangeEntry, language: Language): string[] {
  const isOpaque = change === 'changed' && fields.length + added.length + removed.length === 0;
  return [
    ...fields.map((field) => describeField(field, language)),
    ...(isOpaque ? [changePhrases.noText[language]] : []),
    ...(alsoOnTotal > 0 ? [say(changePhrases.alsoOn, { pages: alsoOnTotal }, language)] : []),
  ];
}

/** The first sentences of an entry, without its title, which `notesOf` names. */
export function textsOf(entry: ChangeEntry, max: number): { side: 'before' | 'after'; text: string }[] {
  const title = entry.fields.find(({ field }) => field === 'title');
  const of = (side: 'before' | 'after', texts: string[]): ReturnType<typeof textsOf> =>
    texts
      .filter((text) => text !== title?.[side] && (entry.change === 'changed' || text !== entry.title))
      .slice(0, max)
      .map((text) => ({ side, text }));
  return [...of('before', entry.removed), ...of('after', entry.added)];
}
