import { z } from 'zod';
import type { Phrase } from './codes/phrases.ts';

const on = z.boolean().default(true);
const count = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(1).default(usual);

/**
 * A flat object of switches and thresholds, as `--trap NAME=VALUE` sets them. The names are released, and keep older
 * words: a page that "pays" is novel, and a "barren" one is redundant. Other tuned numbers stand beside their detector.
 */
export const TrapSettings = z.strictObject({
  yield: on,
  cycles: on,
  aliases: on,
  views: on,
  generatedSpaces: on,
  endlessHosts: on,
  endlessResponses: on,
  nearCopies: on,
  errorPages: on,
  noise: on,
  probes: on,
  slowdown: on,
  payingWords: count(4),
  barrenRun: count(64),
  barrenSteps: count(34),
  cycleRun: count(8),
  viewRun: count(8),
  aliasContents: count(3),
  samples: z.int().min(0).default(6),
  suspectAfter: count(32),
  hostRun: count(10),
  cutOffRun: count(6),
  flagAfter: count(1000),
  ceiling: count(50_000),
});
export type TrapSettings = z.infer<typeof TrapSettings>;

/** The window's settings form and the command line's help are made from this table. */
export const trapSettingLabels: Record<keyof TrapSettings, Phrase> = {
  yield: { en: 'Hold patterns that bring nothing new', ko: '새 내용이 없는 패턴 보류' },
  cycles: { en: 'Stop early where addresses repeat themselves', ko: '주소가 되풀이되면 일찍 중단' },
  aliases: { en: 'Learn which parameters make no difference', ko: '내용과 무관한 매개변수 학습' },
  views: {
    en: 'Hold barren views of a page, such as edit forms and old revisions',
    ko: '편집 화면, 이전 판 등 새 내용이 없는 보기 보류',
  },
  generatedSpaces: {
    en: 'Hold spaces that make up a page for any address',
    ko: '어떤 주소에나 페이지를 지어내는 영역 보류',
  },
  endlessHosts: { en: 'Hold subdomains without end', ko: '끝없는 하위 도메인 보류' },
  endlessResponses: { en: 'Hold patterns whose answers never end', ko: '응답이 끝나지 않는 패턴 보류' },
  nearCopies: { en: 'Keep near copies out of the index', ko: '거의 같은 페이지는 색인에서 제외' },
  errorPages: {
    en: 'Keep error pages with status 200 out of the index',
    ko: '상태 코드 200인 오류 페이지는 색인에서 제외',
  },
  noise: {
    en: 'Fetch a suspect page again to see what changes by itself',
    ko: '의심스러운 페이지를 다시 받아 저절로 바뀌는 부분 확인',
  },
  probes: { en: 'Try made-up addresses where a trap is suspected', ko: '트랩이 의심되면 지어낸 주소로 확인' },
  slowdown: { en: 'Slow down on a host that keeps serving copies', ko: '중복 페이지가 이어지는 호스트는 속도 낮춤' },
  payingWords: { en: 'New words that make a page pay', ko: '새 내용으로 인정할 최소 단어 수' },
  barrenRun: { en: 'Barren fetches before a pattern is held', ko: '패턴을 보류하기까지의 소득 없는 요청 수' },
  barrenSteps: { en: 'Barren pages in a row that are followed', ko: '연달아 따라갈 소득 없는 페이지 수' },
  cycleRun: {
    en: 'Barren fetches where addresses repeat themselves',
    ko: '주소가 되풀이될 때 허용할 소득 없는 요청 수',
  },
  viewRun: { en: 'Barren views before their kind is held', ko: '같은 종류의 보기를 보류하기까지의 요청 수' },
  aliasContents: {
    en: 'Different pages that must repeat before a parameter counts as idle',
    ko: '매개변수를 무관하다고 보기까지 반복되어야 할 페이지 수',
  },
  samples: { en: 'Held URLs that are sampled at a time', ko: '보류한 URL 중 한 번에 확인할 표본 수' },
  suspectAfter: {
    en: 'Fetches of steady growth before made-up addresses are tried',
    ko: '지어낸 주소로 확인하기까지 계속 늘어나는 요청 수',
  },
  hostRun: {
    en: 'Subdomains found through one another before made-up ones are tried',
    ko: '지어낸 이름으로 확인하기까지 서로 이어진 하위 도메인 수',
  },
  cutOffRun: { en: 'Endless answers before their pattern is held', ko: '패턴을 보류하기까지의 끝나지 않는 응답 수' },
  flagAfter: { en: 'Fetches after which a doubtful pattern is flagged', ko: '의심스러운 패턴을 알리기까지의 요청 수' },
  ceiling: { en: 'Fetches after which a doubtful pattern is held', ko: '의심스러운 패턴을 보류하기까지의 요청 수' },
};
