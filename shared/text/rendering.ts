import { say, type Facts, type Language, type Phrase } from '../codes/phrases.ts';

/** Each note is shown when a URL's evidence has its key. */
const notes = {
  rendered: { en: 'It was read after its scripts had run.', ko: '스크립트를 실행한 뒤에 읽었습니다.' },
  refused: {
    en: 'A request that it made was not allowed: {{refused}}',
    ko: '페이지의 요청 중 허용되지 않은 것이 있습니다: {{refused}}',
  },
  needsScript: {
    en: 'It arrived nearly empty, with scripts that were not run.',
    ko: '내용이 거의 없는 페이지이며 스크립트는 실행하지 않았습니다.',
  },
  notRendered: {
    en: 'Its scripts hung or crashed, so it was read as it arrived.',
    ko: '스크립트가 멈추거나 비정상 종료되어 받은 그대로 읽었습니다.',
  },
  followedScriptLinks: {
    en: 'Its scripts led to {{followedScriptLinks|address|addresses}}.',
    ko: '스크립트 링크에서 주소 {{followedScriptLinks}}개를 찾았습니다.',
  },
  scriptLinks: {
    en: 'It has {{scriptLinks|link|links}} that only a script can follow, and that the crawl did not: {{scriptLink}}',
    ko: '스크립트로만 열리는 링크 {{scriptLinks}}개를 따라가지 못했습니다. 예: {{scriptLink}}',
  },
  loadsContent: {
    en: 'It seems to load a list or comments by scripts, which were not run.',
    ko: '목록이나 댓글을 스크립트로 불러오는 것으로 보이며 스크립트는 실행하지 않았습니다.',
  },
  wantsPost: {
    en: 'This address seems to answer only to POST, which is not allowed for it: {{wantsPost}}',
    ko: 'POST에만 응답하는 것으로 보이지만 POST가 허용되지 않은 주소입니다: {{wantsPost}}',
  },
  clicksWithheld: {
    en: 'Nothing in it was pressed, since the crawl is signed in on {{clicksWithheld}}.',
    ko: '{{clicksWithheld}}에 로그인한 상태여서 아무것도 누르지 않았습니다.',
  },
  clicksCut: {
    en: 'It had more to show after {{clicksCut|click|clicks}} and scrolls, which is the limit.',
    ko: '클릭·스크롤 한도 {{clicksCut}}회를 채운 뒤에도 더 볼 내용이 남아 있었습니다.',
  },
} satisfies Record<string, Phrase>;

/** Sentences on whether a page's scripts were run, and what went wrong if they were. */
export function describeRendering(evidence: Facts | null, language: Language): string[] {
  return Object.entries(notes).flatMap(([name, phrase]) => (evidence?.[name] ? say(phrase, evidence, language) : []));
}
