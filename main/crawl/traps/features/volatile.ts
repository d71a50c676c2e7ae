/** A longer block is prose, where a date is content and not the time of the request. */
const MAX_STAMP_CHARS = 120;
/** Prose may still end in a view counter, so this much of its end is searched for one. */
const TAIL_CHARS = 40;

const CLOCK =
  /(?:\d{4}-\d\d-\d\d[T ])?(?<!\d)\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?(?: ?[ap]m)?|\d\d?시 \d\d?분 \d\d?초|(?<!\d)1\d{9}(?:\d{3}|\.\d{1,9})?(?!\d)/gi;
const COUNT = String.raw`(?<![\d,.])\d[\d,.]{0,14}`;
const COUNTED =
  'views?|hits?|visits?|visitors?|reads|(?:users?|guests?|members?) online|aufrufe|besucher|vues|visites|visitas';
const COUNTER = new RegExp(
  [
    String.raw`${COUNT}(?:st|nd|rd|th)? ?(?:page ?)?(?:${COUNTED})\b`,
    String.raw`\b(?:${COUNTED}|viewed|visited|counter|online)(?: count| number| no\.| today)?[ :#=]{0,3}${COUNT}`,
    String.raw`\b(?:read|seen|served|loaded|accessed) ${COUNT} times`,
    String.raw`${COUNT} (?:second|minute|hour|day|sec|min)s? ago`,
    String.raw`(?:조회|방문자?|접속자?|읽음|閲覧|訪問者|浏览|阅读|访问)[수数量]?[ :：]{0,3}${COUNT}`,
    String.raw`${COUNT} ?(?:(?:초|분|시간|일) 전|번째 방문|회 조회)`,
  ].join('|'),
  'gi',
);
const STAMP =
  /\b(?:generated|rendered|served|printed|retrieved|today is|today:|it is now|now:|(?:current|server|local) (?:time|date)|time(?: now| is|:))|(?:현재|서버) ?(?:시각|시간)|오늘[은:]|생성 ?(?:시각|시간)/i;
const TIME_OR_DATE =
  /(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?(?:\d{4}[-./] ?\d\d?[-./] ?\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d{4}년 \d\d?월 \d\d?일(?: .요일)?|\d\d? [a-z]{3,9},? \d{4}|\b[a-z]{3,9} \d\d?,? \d{4})|(?<!\d)\d\d?:\d\d(?: ?[ap]m)?|(?<![\d.])\d[\d.]{0,9} ?(?:ms|s|secs?|seconds|초)(?![a-z])/gi;

export const withoutCounters = (block: string): string => (/\d/.test(block) ? block.replace(COUNTER, '') : block);

/** Takes clocks, stamps of the present moment and view counters out of one block of text. */
export function withoutVolatile(block: string): string {
  if (!/\d/.test(block)) return block;
  const clockless = block.replace(CLOCK, '');
  if (block.length > MAX_STAMP_CHARS)
    return clockless.slice(0, -TAIL_CHARS) + clockless.slice(-TAIL_CHARS).replace(COUNTER, '');
  const isStamp = clockless !== block || STAMP.test(block) || /^\d\d?:\d\d(?: ?[ap]m)?$/i.test(block);
  return (isStamp ? clockless.replace(TIME_OR_DATE, '') : clockless).replace(COUNTER, '');
}
