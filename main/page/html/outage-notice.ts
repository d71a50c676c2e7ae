// The sentences by which a page with status 200 says that its site is away for now.

const anyOf = (...phrases: string[]): string => `(?:${phrases.join('|')})`;

const SITE =
  '(?:(?:the|this|our) )?(?:web ?site|site|service|system|server|page|store|shop|forum|board|portal|wiki|database|application|[\\w-]+\\.[\\w.-]+)';
const WE = "we(?:['’]re| are)";
const FOR_NOW = '(?:(?:currently|temporarily|briefly|presently|now) )*';
const MAINTENANCE =
  '(?:(?:some|scheduled|planned|routine|essential|emergency|system|site|server|website) )*maintenance';
const ENGLISH = anyOf(
  `(?:(?:${SITE}(?: is)?|${WE}) )?${FOR_NOW}(?:under(?:going)?|in|performing|doing|carrying out|(?:down|closed|offline|unavailable) (?:for|due to)) ${MAINTENANCE}\\b.{0,80}`,
  `${MAINTENANCE} (?:mode|(?:is )?in progress|(?:is )?under ?way)`,
  `${SITE} (?:is )?(?:(?:currently|temporarily|briefly) )+(?:unavailable|offline|down)\\b.{0,80}`,
  "(?:503 )?service unavailable|temporarily unavailable|(?:we(?:['’]ll| will) )?be (?:right back|back (?:soon|shortly))",
  '(?:429 )?too many (?:requests|connections)|error establishing a database connection',
);
const KOREAN = anyOf(
  '.{0,60}점검 ?(?:중|(?:작업[을이]? ?|[을이] )?(?:진행|실시) ?(?:중|하고 있습니다))(?:입니다|이에요|에 있습니다|이오니 .{0,60})?',
  '.{0,60}(?:점검|작업)(?:으로|로) .{0,40}(?:중단(?:됩니다|되었습니다|합니다|중입니다)|(?:이용|접속)(?:하실|할) 수 없습니다)',
  '(?:서버|시스템|서비스|사이트|홈페이지) ?(?:정기 ?|긴급 ?|임시 ?)?점검 ?안내',
);
const OTHERS =
  '.{0,40}(?:wartungsarbeiten|wartungsmodus|en maintenance|en mantenimiento|メンテナンス中(?:です)?|维护中)';
const OUTAGE = new RegExp(`^(?:sorry[\\s,:!–—-]*(?:but )?)?${anyOf(ENGLISH, KOREAN, OTHERS)}$`, 'i');

/** Quick to try on every short page, and true of any such sentence. */
export const MAY_TELL_OF_OUTAGE =
  /mainten|unavailable|offline|ly down|be (?:right )?back|too many|database conn|점검|작업|wartung|manteni|メンテナンス|维护/i;

/** The whole sentence must say so: "Boiler maintenance explained" is an article. */
export const tellsOfOutage = (sentence: string): boolean => MAY_TELL_OF_OUTAGE.test(sentence) && OUTAGE.test(sentence);
