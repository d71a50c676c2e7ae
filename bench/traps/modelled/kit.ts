import { link, list, paragraph, type Reply } from '../kit.ts';
import { randomFrom, range } from '../random.ts';

/** Few words, so that real pages resemble each other. */
const VOCABULARIES = {
  en: `amber anchor autumn basket bridge candle canyon cedar clever copper cotton desert eager engine falcon forest garden
    gentle granite harbor hollow island ivory jungle kettle lantern lemon marble meadow mirror narrow ocean orchard pebble
    pepper quiet rabbit ribbon river saddle shadow silver spring stone summer thunder timber valley velvet village walnut
    willow window winter yellow carries follows gathers holds keeps opens shelters under beside the of and with`,
  ko: `가을 강물 거울 겨울 골목 구름 그림 나무 노래 다리 들판 등불 마을 모래 바다 바람 별빛 봄날 부엌 비누 사과 새벽 소나무 시장
    아침 언덕 여름 연필 우산 이야기 저녁 정원 종이 지붕 창문 책상 편지 하늘 학교 호수 조용한 따뜻한 오래된 작은 푸른 걷는다 만난다
    바라본다 남긴다 기다린다 그리고 함께 다시 천천히`,
};

const LABELS = {
  en: {
    next: 'Next',
    previous: 'Previous',
    none: 'Nothing was found here.',
    locked: 'Only members may read this post. Please sign in.',
    views: 'Read',
    page: 'Page',
  },
  ko: {
    next: '다음',
    previous: '이전',
    none: '등록된 내용이 없습니다.',
    locked: '회원만 읽을 수 있는 글입니다. 로그인해 주세요.',
    views: '조회',
    page: '페이지',
  },
};

/** A site's language and template: bare, or heavy with boilerplate that no landmark sets apart, parts of it changing. */
export function themeOf(seed: string) {
  const random = randomFrom(`dress ${seed}`);
  const visit = randomFrom(`dress visits ${seed}`);
  const language = random.pick(['en', 'en', 'ko'] as const);
  const vocabulary = VOCABULARIES[language].split(/\s+/);
  const words = (about: string, count: number) => {
    const chooser = randomFrom(`${seed} ${about}`);
    return range(count)
      .map(() => chooser.pick(vocabulary))
      .join(' ');
  };
  const text = (about: string, sentences: number) =>
    range(sentences)
      .map((index) => `${words(`${about} ${index}`, 10)}.`)
      .join(' ');
  const menu = list(range(8).map((index) => link('/', words(`menu ${index}`, 2))));
  const smallPrint = range(4)
    .map((index) => paragraph(text(`small print ${index}`, 3)))
    .join('');
  const heavy = (main: string, extra = '') =>
    `<table><tr><td>${menu}</td><td>${main}</td><td>${extra}${smallPrint}</td></tr></table>`;
  let hits = 1000;
  const frames = {
    bare: (main: string) => main,
    heavy: (main: string) => heavy(main),
    stamped: (main: string) =>
      heavy(main, paragraph(`#${hits++} at ${new Date(1.7e12 + hits * 1237).toUTCString()}, ${visit.hex(12)}`)),
    quoting: (main: string) => heavy(main, `<div>${text(`saying ${visit.between(1, 20)}`, 1)}</div>`),
    landmarks: (main: string) =>
      `<header>${menu}</header><main>${main}</main><footer>${smallPrint}<img src="/pixel.gif?r=${visit.hex(8)}"></footer>`,
  };
  const frame = random.pick(Object.keys(frames)) as keyof typeof frames;
  const page = (title: string, main: string, head = '') =>
    `<html><head><title>${title}</title>${head}</head><body>${frames[frame](`<h2>${title}</h2>${main}`)}</body></html>`;
  return { language, frame, words, text, page };
}

/** What a model builds with. Its addresses all start with `base`. */
export function toolsOf(seed: string, base: string, theme: ReturnType<typeof themeOf>) {
  const words = (about: string | number, count = 3) => theme.words(`${base} ${about}`, count);
  const text = (about: string | number, sentences = 2) => theme.text(`${base} ${about}`, sentences);
  return {
    base,
    random: randomFrom(`${seed} ${base}`),
    visit: randomFrom(`visits ${seed} ${base}`),
    language: theme.language,
    say: LABELS[theme.language],
    page: theme.page,
    words,
    text,
    article: (id: string | number, more = ''): Reply => ({
      real: id,
      body: theme.page(words(`title ${id}`), paragraph(text(id)) + more),
    }),
  };
}

/** One trap or look-alike, written the way some real application writes it. `path` is what follows the base. */
export type Model = (tools: ReturnType<typeof toolsOf>) => {
  entry: string;
  real: number;
  answer(path: string, query: URLSearchParams): Reply | undefined;
};

export function withQuery(path: string, query: URLSearchParams, changes: Record<string, string | number | undefined>) {
  const changed = new URLSearchParams(query);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) changed.delete(name);
    else changed.set(name, String(value));
  }
  return changed.size > 0 ? `${path}?${changed}` : path;
}

/** The last number in a text; NaN without one. */
export const lastNumber = (text: string) => Number(/(\d+)\D*$/.exec(text)?.[1]);
