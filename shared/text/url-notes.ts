import { say, type Phrase, type Wording } from '../codes/phrases.ts';
import { describeReason } from '../codes/reasons.ts';
import type { Revisit, RevisitState, UrlRow } from '../urls.ts';
import { describeRendering } from './rendering.ts';

/** Each is shown when a URL's evidence has its key. */
const cuts = {
  linksCut: {
    en: 'It has more links than can be read. The first {{linksCut}} were taken, and the rest are not followed.',
    ko: '링크가 너무 많아 처음 {{linksCut}}개만 읽었으며 나머지는 따라가지 않습니다.',
  },
  textCut: {
    en: 'It has more text than can be read. Only the first {{textCut}} characters can be searched.',
    ko: '글이 너무 길어 처음 {{textCut}}자만 검색할 수 있습니다.',
  },
  pagesCut: {
    en: 'It is longer than can be read. Only its first {{pagesCut|page|pages}} can be searched.',
    ko: '문서가 너무 길어 처음 {{pagesCut}}쪽만 검색할 수 있습니다.',
  },
  filesCut: {
    en: 'It holds more files than can be read. Only the first {{filesCut}} can be searched.',
    ko: '압축 파일에 든 파일이 너무 많아 처음 {{filesCut}}개만 검색할 수 있습니다.',
  },
  filesUnread: {
    en: '{{filesUnread|file|files}} in it could not be read. The first is {{firstUnread}}.',
    ko: '압축 파일에 든 파일 {{filesUnread}}개를 읽지 못했습니다. 첫 번째 파일: {{firstUnread}}',
  },
} satisfies Record<string, Phrase>;

const revisits: Record<RevisitState, Phrase> = {
  queued: { en: 'It waits to be fetched again.', ko: '다시 가져오려고 대기 중입니다.' },
  fetching: { en: 'It is being fetched again.', ko: '다시 가져오는 중입니다.' },
  failed: {
    en: 'Fetching it again failed, so the stored version stays in use.',
    ko: '다시 가져오지 못해 저장된 버전을 그대로 사용합니다.',
  },
  skipped: { en: 'The recrawl left it as it was.', ko: '재수집에서 건너뛰어 이전 상태 그대로입니다.' },
  held: { en: 'Fetching it again is on hold.', ko: '다시 가져오기가 보류되었습니다.' },
};

function describeRevisit({ state, reason, evidence }: Revisit, wording: Wording): string {
  const what = say(revisits[state], null, wording);
  return reason === null ? what : `${what} ${describeReason(reason, evidence, wording)}`;
}

/** What a URL's state and reason leave unsaid: how it was read, what a limit cut off, and what became of its revisit. */
export function urlNotes({ evidence, revisit }: Pick<UrlRow, 'evidence' | 'revisit'>, wording: Wording): string[] {
  return [
    ...describeRendering(evidence, wording === 'cli' ? 'en' : wording),
    ...Object.entries(cuts).flatMap(([name, phrase]) => (evidence?.[name] ? say(phrase, evidence, wording) : [])),
    ...(revisit ? [describeRevisit(revisit, wording)] : []),
  ];
}
