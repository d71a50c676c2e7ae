import { say, type Language, type Phrase } from '../codes/phrases.ts';
import type { TimeLeft } from '../progress.ts';

/** Each is used from `from` seconds on, and counted in steps of `step`. */
const UNITS = [
  { from: 48 * 3600, seconds: 86_400, step: 1, text: { en: '{{n}} days', ko: '{{n}}일' } },
  { from: 120 * 60, seconds: 3600, step: 1, text: { en: '{{n}} h', ko: '{{n}}시간' } },
  { from: 30 * 60, seconds: 60, step: 5, text: { en: '{{n}} min', ko: '{{n}}분' } },
  { from: 90, seconds: 60, step: 1, text: { en: '{{n}} min', ko: '{{n}}분' } },
];
const SECONDS = { from: 0, seconds: 1, step: 5, text: { en: '{{n}} s', ko: '{{n}}초' } };

const phrases = {
  range: { en: '{{from}}–{{to}}', ko: '{{from}}~{{to}}' },
  under: { en: 'under {{time}}', ko: '{{time}} 이내' },
  open: { en: '{{time}} or more', ko: '{{time}} 이상' },
  unknown: { en: 'no end yet', ko: '미정' },
  left: { en: '{{range}} left', ko: '{{range}} 남음' },
  host: { en: '{{left}}, decided by {{host}}', ko: '{{left}}, 가장 오래 걸리는 호스트: {{host}}' },
  noEnd: { en: 'no end in sight yet for {{host}}', ko: '{{host}}의 끝이 아직 보이지 않음' },
  time: { en: '{{left}}, by the time limit', ko: '{{left}}, 시간 한도 기준' },
  pages: { en: '{{left}}, by the page limit', ko: '{{left}}, 페이지 한도 기준' },
} satisfies Record<string, Phrase>;

function inUnit(seconds: number, round: (n: number) => number): { n: number; text: Phrase } {
  const unit = UNITS.find(({ from }) => seconds >= from) ?? SECONDS;
  return { n: round(seconds / unit.seconds / unit.step) * unit.step, text: unit.text };
}

/** "4–7 min", "40 s–3 min" or "5 min or more". The ends are rounded outward, so the range stays true. */
export function describeRange(range: Pick<TimeLeft, 'minSeconds' | 'maxSeconds'>, language: Language): string {
  const { minSeconds, maxSeconds } = range;
  const words = ({ n, text }: ReturnType<typeof inUnit>): string => say(text, { n }, language);
  if (minSeconds === maxSeconds && minSeconds >= SECONDS.step) return words(inUnit(minSeconds, Math.round));
  const from = inUnit(minSeconds, Math.floor);
  if (maxSeconds === null) return say(from.n === 0 ? phrases.unknown : phrases.open, { time: words(from) }, language);
  const to = inUnit(Math.max(1, maxSeconds), Math.ceil);
  if (from.n === 0) return say(phrases.under, { time: words(to) }, language);
  return say(phrases.range, { from: from.text.en === to.text.en ? from.n : words(from), to: words(to) }, language);
}

/** The range, and the host or the limit that decides it. */
export function describeTimeLeft(timeLeft: TimeLeft, language: Language): string {
  const { host, limit, minSeconds, maxSeconds } = timeLeft;
  const left = say(phrases.left, { range: describeRange(timeLeft, language) }, language);
  const cause = limit ?? (maxSeconds === null && minSeconds < SECONDS.step ? 'noEnd' : 'host');
  return say(phrases[cause], { left, host }, language);
}
