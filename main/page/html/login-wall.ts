import type { ParsedPage } from '../page.ts';

/** A login wall has little text. A page with more than this has content of its own. */
const MAX_WALL_PROSE_CHARS = 800;
/** About the length of a login form's labels. */
const MAX_FORM_PROSE_CHARS = 60;
/** With more links than this in its content, a page of few words is a listing. */
const MAX_WALL_LINKS = 8;

/** About two sentences. */
const MAX_NOTICE_CHARS = 200;

const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'i');

const LOGIN_HEADING = anyOf(
  '\\b(?:log|sign)[ -]?(?:in|on)\\b',
  'authenticat|authori[sz]ation|password|members only|restricted|session (?:has )?(?:expired|timed out)',
  '로그인|ログイン|登录|登入|anmeld|connexion|iniciar sesi',
);
const LOGIN_DEMAND = anyOf(
  '(?:must|need to|have to) (?:be )?(?:log|sign)(?:ged|ed)? ?(?:in|on)',
  '(?:log|sign) ?in (?:is required|required|to (?:continue|view|see|read|access))',
  'session (?:has )?(?:expired|timed out)',
  '로그인이 필요|로그인 후 이용|로그인하셔야',
);

/** Under an article, the demand is about the comments. */
const ABOUT_COMMENTS = /comment|repl(?:y|ies)|review|댓글|후기/i;
const LOGIN_ALERT = /\balert\s*\(\s*["'`][^"'`]{0,100}(?:로그인|세션|회원만|\b(?:log|sign)(?:ged|ed)? ?in\b|session)/i;
const GOES_AWAY = /location|history\.(?:back|go)|close\(/;

/** Apart from its logo, a login form links only to such pages. A short page with a login box has the site's menus. */
const FORM_LINK = /passw|forgot|regist|sign.?(?:up|in)|log.?in|join|terms|privacy|help|찾기|가입|약관/i;

const CHALLENGE_PHRASE = anyOf(
  'just a moment|one moment,? please|one more step|attention required|pardon our interruption',
  'access (?:to this page has been )?denied|too many requests|request (?:blocked|rejected)',
  '(?:security|robot|bot|browser|human) (?:check|verification|challenge)|verification required',
  'captcha(?: check| challenge| required)?|ddos-guard|잠시만 기다리십시오|보안 확인|접근이 차단되었습니다',
);
/** No further word follows: "Captcha farms explained" is an article. */
const CHALLENGE_TITLE = new RegExp(`^(?:${CHALLENGE_PHRASE.source})\\s*(?:$|[^\\p{L}\\s])`, 'iu');
const CHALLENGE_TEXT = anyOf(
  "(?:verify|verifying|confirm|prove|making sure) (?:that )?you(?: are|['’]re) (?:a |not a )?(?:human|robot|bot)",
  'are you (?:a )?(?:human|robot)\\?|checking (?:your browser|if the site connection)',
  'enable javascript and cookies|(?:unusual|automated) (?:traffic|requests|queries) from your',
  '(?:complete|solve) the (?:captcha|security check)|you have been blocked',
  '로봇이 아닙니다|로봇이 아님을|사람인지 확인|비정상적인 (?:접근|트래픽)',
);

/** For a page with next to no text: whether its script says that one must log in, and sends the visitor away. */
export const alertsToLogIn = (html: string): boolean => LOGIN_ALERT.test(html) && GOES_AWAY.test(html);

type Wall = Pick<ParsedPage, 'loginWall' | 'asksToSignIn'>;

/** Whether a login form or a bot challenge was served in place of the page that was asked for. */
export function readWall(page: Pick<ParsedPage, 'title' | 'runs' | 'links'>, asksForPassword: boolean): Wall {
  let prose = '';
  const headings: string[] = [];
  for (const run of page.runs) {
    if (run.chrome || run.link || run.hidden) continue;
    prose += `${run.text} `;
    if (run.heading) headings[run.heading] ??= run.text.trim();
    if (prose.length > MAX_WALL_PROSE_CHARS) return { loginWall: false };
  }
  // An `h3` or lower may only be the heading of a login box beside the content.
  const names = [page.title, headings[1] ?? headings[2] ?? ''];
  const isListing = page.links.filter(({ chrome }) => !chrome).length > MAX_WALL_LINKS;
  const demands = LOGIN_DEMAND.test(prose);
  const demandsForPage = demands && !ABOUT_COMMENTS.test(prose);
  if (asksForPassword) {
    const isNamedLogin = names.some((name) => LOGIN_HEADING.test(name));
    const isFormOnly = prose.length <= MAX_FORM_PROSE_CHARS && !isListing;
    const otherLinks = page.links.filter(({ text, href }) => !FORM_LINK.test(`${text} ${href}`));
    if (isNamedLogin || demandsForPage || (isFormOnly && !demands && otherLinks.length <= 1))
      return { loginWall: true, asksToSignIn: true };
    if (isFormOnly || demands) return { loginWall: true };
  }
  if (isListing) return { loginWall: false };
  if (demandsForPage && prose.length <= MAX_NOTICE_CHARS) return { loginWall: false, asksToSignIn: true };
  return {
    loginWall: names.some((name) => CHALLENGE_TITLE.test(name)) || CHALLENGE_TEXT.test(`${page.title} ${prose}`),
  };
}
