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
} satisfies Record<string, Phrase>;

/** Sentences on whether a page's scripts were run, and what went wrong if they were. */
export function describeRendering(evidence: Facts | null, language: Language): string[] {
  return Object.entries(notes).flatMap(([name, phrase]) => (evidence?.[name] ? say(phrase, evidence, language) : []));
}
