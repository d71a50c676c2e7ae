// Whether a page that came with status 200 says that what was asked for is not there.
import { MAX_STUB_SCRIPT_CHARS } from '../limits.ts';
import type { MissingNotice, ParsedPage } from '../page.ts';
import { linesOf } from './lines.ts';
import { MAY_TELL_OF_OUTAGE, tellsOfOutage } from './outage-notice.ts';
import { StubVisitor } from './stub-visitor.ts';
import { walk } from './walk.ts';

/** With more prose than this, outside menus and footers, a page has content of its own. */
const MAX_PROSE_CHARS = 1200;
/** What a page that only shows an alert may print as well: "Go back", or the message again for readers without scripts. */
const MAX_CHARS_BESIDE_ALERT = 80;
const MAX_SENTENCE_CHARS = 200;

const anyOf = (...phrases: string[]): string => `(?:${phrases.join('|')})`;

const THING =
  '(?:web ?)?(?:page|post|posting|article|notice|item|product|content|document|record|resource|entry|topic|thread|story|listing|job|event|announcement|url|file|address)';
const ASKED_FOR =
  "(?: (?:that )?you(?:['’]re| are| were|['’]ve| have)? (?:requested|looking for|asked for|trying to \\w+|tried to \\w+|wanted)| ['\"“]?[/#\\d]\\S*)?";
const SUBJECT = `(?:(?:the|this|that|your) )?(?:requested |specified |selected )?${THING}${ASKED_FOR}`;
const IS_MISSING = anyOf(
  "(?:(?:was|is) )?not found|(?:could|can) ?(?:not|n?['’]t) be (?:found|located)|does(?: not|n['’]t) (?:seem to )?exist|no longer exists",
  '(?:is )?no longer (?:available|here)|is (?:gone|missing)',
  '(?:(?:has|have|may have|might have) been |was |is )?(?:removed|deleted|withdrawn|taken down|unpublished)|has expired',
);
const AFTERWORD =
  '(?: (?:on this (?:server|site|website)|here|any ?more|by (?:its|the|an?) \\w+|(?:or|and) .{1,80})|, .{1,80})?';
const ENGLISH = anyOf(
  `${SUBJECT} ${IS_MISSING}${AFTERWORD}`,
  `(?:we |i )?(?:(?:could|can) ?(?:not|n?['’]t)|(?:were |are )?unable to) (?:seem to )?find (?:${SUBJECT}|what you.{1,20} looking for)${AFTERWORD}`,
  `(?:there is )?no such ${THING}|no ${THING} (?:was )?found|not found|nothing (?:was )?found(?: at this location)?|nothing here`,
);
const KOREAN_THING =
  '(?:페이지|게시물|게시글|(?<![댓답])글|자료|문서|상품|콘텐츠|컨텐츠|정보|데이터|공지|공지사항|공고|기사|내용|주소)';
const KOREAN = anyOf(
  `(?:(?:요청|찾으|선택|입력|해당|현재|이미|원하)\\S* |[이본] ){0,2}${KOREAN_THING}(?:[이가은는을를]|\\([이가을를]\\))? ?(?:(?:이미|더 ?이상|현재|\\S+에 의해|(?:존재하지 |찾을 수 )?\\S+거나) ){0,2}` +
    '(?:찾을 수(?:가)? ?없|찾지 못했|존재하지 ?않|삭제 ?(?:되었|됐|된 것 같)|(?<=거나 )\\S+?)(?:습니다|어요|아요|음)',
  // Without 해당 or 요청하신, "글이 없습니다" is what an empty list says.
  `(?:요청|찾으|해당)\\S* ?${KOREAN_THING}[이가은는] 없습니다`,
  `(?:\\S+ ){0,4}(?:존재하지 ?않는|없는|삭제된|(?:삭제되었|존재하지 ?않|없)거나 (?:\\S+ ){0,2}\\S+) ?${KOREAN_THING}(?: ?입니다|이에요|예요)?`,
);
const OTHERS =
  'seite (?:wurde )?nicht gefunden|page (?:introuvable|non trouvée)|p[áa]gina (?:no encontrada|não encontrada|non trovata)|страница не найдена|.{0,12}ページ[はが]見つかりません(?:でした)?|页面不存在|页面未找到|找不到[页頁]面|pagina niet gevonden|nie znaleziono strony|sidan hittades inte|sayfa bulunamadı';
const PREAMBLE =
  "(?:(?:(?:we(?:['’]re| are) )?sorry|oops|whoops|unfortunately|error|http|404|410|it (?:looks like|seems)|죄송합니다|죄송하지만|오류)[\\s,:!.–—-]*(?:but )?)*";
/** The whole sentence must be the notice: "If you see Page not found, call us" is advice. */
const NOTICE = new RegExp(
  `^${PREAMBLE}(?:${anyOf(ENGLISH, KOREAN, OTHERS)}(?: \\(?404\\)?)?|(?<=404 ?)(?:error)?|(?<=410 )gone)$`,
  'i',
);
const SENTENCE_END = /[.!。…]+(?:\s+|$)|\\n|\s[|·:»<>–—-]+\s/;

/** The page is still there, for those who may see it or once the site is back. */
const KEPT_FROM_US =
  /log ?in|sign ?in|session|permission|member|password|maintenance|try again|too many|browser|cookie|로그인|권한|회원|세션|비밀|본인 ?인증|점검|잠시 후|차단|브라우저/i;
/** Quick to try on every short page, and true of any notice. */
const MAY_BE_NOTICE =
  /found|(?:t|to) find|(?:t|to|longer) exist|no longer|removed|deleted|withdrawn|taken down|unpublished|expired|be located|gone|is missing|no such|nothing here|404|없|삭제|존재|찾지|trouv|trad|trovat|найдена|見つ|不存在|找|gevonden|gefunden|znaleziono|hittades|bulunamadı/i;
const ALERT = /\balert\s*\(/;

export const isNotice = (text: string): boolean =>
  MAY_BE_NOTICE.test(text) &&
  text
    .split(SENTENCE_END)
    .some(
      (sentence) =>
        sentence.length <= MAX_SENTENCE_CHARS && MAY_BE_NOTICE.test(sentence) && NOTICE.test(sentence.trim()),
    );

const isOutageNotice = (text: string): boolean =>
  text.split(SENTENCE_END).some((sentence) => sentence.length <= MAX_SENTENCE_CHARS && tellsOfOutage(sentence.trim()));

/** The messages that the page's scripts show as it loads. */
async function alertsOf(html: string, url: string, xhtml: boolean): Promise<string[]> {
  if (!ALERT.test(html)) return [];
  const stub = new StubVisitor();
  walk(html, stub, xhtml);
  const scripts = [...stub.scripts, ...stub.loadHandlers].filter((script) => script.length <= MAX_STUB_SCRIPT_CHARS);
  if (!scripts.some((script) => ALERT.test(script))) return [];
  return (await import('../script/load-effects.ts')).loadEffectsOf(scripts, url).alerts;
}

/** This is only what the page says. crawl/removed-page.ts decides whether it has replaced a page. */
export async function missingNoticeOf(
  { title, runs }: ParsedPage,
  { html, url, xhtml }: { html: string; url: string; xhtml: boolean },
): Promise<MissingNotice | undefined> {
  let prose = 0;
  for (const { text, chrome, link, hidden } of runs)
    if (!chrome && !link && !hidden && (prose += text.length) > MAX_PROSE_CHARS) return undefined;
  const shown = runs.filter(({ link, hidden, chrome, heading }) => !link && !hidden && (!chrome || heading > 0));
  if (isNotice(title)) return 'text';
  if (shown.some(({ text }) => MAY_BE_NOTICE.test(text)))
    // A cell with just "404" is a post's number.
    for (const { text, heading } of linesOf(shown))
      if ((heading > 0 || /\p{L}/u.test(text)) && isNotice(text)) return 'text';
  const alerts = await alertsOf(html, url, xhtml);
  if (alerts.some((alert) => isNotice(alert.replaceAll('\n', '. ')))) return 'text';
  if (MAY_TELL_OF_OUTAGE.test(title) || shown.some(({ text }) => MAY_TELL_OF_OUTAGE.test(text)))
    for (const { text } of [{ text: title }, ...linesOf(shown)]) if (isOutageNotice(text)) return 'outage';
  const isOnlyAlert = alerts.length > 0 && prose <= MAX_CHARS_BESIDE_ALERT;
  return isOnlyAlert && !alerts.some((alert) => KEPT_FROM_US.test(alert)) ? 'alert' : undefined;
}
