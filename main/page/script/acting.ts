// Tells from words whether a control would change something on the site. What it returns is the action's name.

type Words = [action: string, words: RegExp][];

/** In a name, these act whatever stands beside them. */
const STRONG: Words = [
  ['log out', /(?:log|sign) ?o(?:ut|ff)(?![a-z]{3})|로그아웃/],
  ['delete', /delete(?!d)|remove(?!d)|destroy|\b(?:del|erase|withdraw|sakje)\b|삭제|탈퇴/],
  ['buy', /\bbuy ?now|\badd ?(?:to ?)?(?:cart|basket|bag)\b/],
  ['vote', /(?:up|down)vote/],
  ['change something', /\b(?:insert|unsubscribe)\b/],
];
/** These act unless a word beside them says that something is only shown, as in `selectVoteList`. */
const WEAK: Words = [
  ['buy', /\b(?:buy|purchase|checkout|pay|payment|cart|basket|order|wish|wishlist|donate)\b|구매|결제|주문/],
  ['vote', /\b(?:vote|(?:un|dis)?like|(?:no)?good|recomm?(?:end)?|rate|thumbs?)\b|투표|추천/],
  [
    'change something',
    /\b(?:update|save|regist(?:er)?|add|send|scrap|(?:un)?follow|subscribe|cancel|approve|reject|reserve|apply|upload|publish|ban)\b/,
  ],
];
const SHOWING =
  /\b(?:view|list|detail|select|read|info|page|paging|(?:file)?down(?:load)?|show|search|get|inqire|results?|by|guide|intro|how)\b/;
/** These change only the page. */
const PAGE_METHOD = /classList\.\w+|\b(?:add|remove)(?:Class|Attr|Attribute|Child|EventListener)\b/g;

const LABELS: [action: string, english: string, korean: string][] = [
  ['log out', '(?:log|sign)[ -]?(?:out|off)', '로그 ?아웃|접속 ?종료'],
  ['delete', 'delete|remove|erase|trash|discard|unsubscribe|deactivate|close account', '삭제|지우기|비우기|탈퇴|해지'],
  [
    'buy',
    'buy|purchase|(?:place |pre-?)?order|check ?out|pay|donate|add to (?:cart|bag|basket|wish ?list)',
    '구매|구입|주문|결제|담기|장바구니|찜',
  ],
  ['vote', '(?:up|down)?vote|(?:un|dis)?like|recommend', '투표|비?추천|좋아요|싫어요|비?공감|찬성|반대'],
];
const FILLERS = /^(?:\s(?:now|this|it|all|my|up|down|post|comment|item|file|account|selected))*$/;
const KOREAN_FILLERS = /^(?:(?:이|댓?글|게시[글물]|선택|전체|바로|즉시|회원|파일|장바구니에?|구독) ?)*$/;
const LABEL_WORDS = LABELS.map(([action, english, korean]) => ({
  action,
  starts: new RegExp(`^(?:${english})\\b(.*)`),
  ends: new RegExp(`^(.*?)(?:${korean})(?: ?하기|합니다|해요)?$`),
}));
/** A longer label is a title: "투표 결과와 앞으로의 일정 안내". */
const MAX_COMMAND_WORDS = 5;
/** A page may have such a name, so a link to it is followed. But no such control is pressed. */
const SUBMITS =
  /^(?:save|submit|send|apply|register|sign up|join|(?:un)?follow|subscribe|report|flag|cancel|confirm|approve|reject|accept|agree|reserve|book|edit|update|write|reply|post|publish|add|reset|clear|block|upload|yes|ok)((?: \S+){0,2})$|^(\S* ?)(?:저장|등록|수정|신청|접수|예약|취소|신고|승인|반려|전송|보내기|제출|확인|동의|스크랩|구독|팔로우|쓰기|답글|가입|초기화)(?: ?하기)?$/;

const firstIn = (list: Words, text: string): string | undefined => list.find(([, words]) => words.test(text))?.[0];

/** `fn_deleteArticle` gives `fn delete article`. */
export function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().replace(/[^\p{L}]+/gu, ' ');
}

export const onlyShows = (name: string): boolean => SHOWING.test(wordsOf(name));

/** Of a function, a class, a command in a query, or the last segment of a path. */
export function actionOfName(name: string): string | undefined {
  const words = wordsOf(name.replace(PAGE_METHOD, ''));
  return firstIn(STRONG, words) ?? (SHOWING.test(words) ? undefined : firstIn(WEAK, words));
}

const plainLabel = (label: string): string =>
  label
    .toLowerCase()
    .replace(/[^\p{L}-]+/gu, ' ')
    .trim();

/** `isBare`: the label is nothing but the command. "Buy 100 shares" and "사무용품 구매" may be titles too. */
export function actionOfLabel(label: string): { action: string; isBare: boolean } | undefined {
  const text = label.length > 200 ? '' : plainLabel(label);
  if (text === '' || text.split(' ').length > MAX_COMMAND_WORDS) return undefined;
  for (const { action, starts, ends } of LABEL_WORDS) {
    const [after, before] = [starts.exec(text)?.[1], ends.exec(text)?.[1]];
    if (after !== undefined) return { action, isBare: FILLERS.test(after) };
    if (before !== undefined) return { action, isBare: KOREAN_FILLERS.test(before) };
  }
  return undefined;
}

/** As `actionOfLabel`, for the labels that send a form, such as "Save" and "신청". */
export function submissionOfLabel(label: string): { isBare: boolean } | undefined {
  const found = label.length < 200 ? SUBMITS.exec(plainLabel(label)) : null;
  return found ? { isBare: FILLERS.test(found[1] ?? '') && KOREAN_FILLERS.test(found[2] ?? '') } : undefined;
}

/** A question before a link that only leads somewhere: "외부 사이트로 이동하시겠습니까?" */
const LEADS_ON = /download|\bleav(?:e|ing)\b|external|redirect|new (?:window|tab)|다운로드|내려 ?받|이동|새 ?창|외부/i;
const COSTS = /차감|포인트|휴지통|\b(?:points?|trash)\b/i;

/** Of what `confirm()` asks. A site asks before it changes something, whatever the words. */
export function actionOfQuestion(question: string): string | undefined {
  const words = wordsOf(question);
  if (LEADS_ON.test(question) && !COSTS.test(question)) return firstIn(STRONG, words);
  return firstIn([...STRONG, ...WEAK], words) ?? 'change something';
}

/**
 * For the browser, which judges the functions that a handler calls. Libraries and helpers have names such as `add`
 * and `send`, so those words do not count there.
 */
export const CALLED_FUNCTIONS = {
  acting: [...STRONG, ...WEAK].flatMap(([action, { source }]) =>
    action === 'change something' ? [] : { action, source },
  ),
  showing: SHOWING.source,
};

export const COMMAND_FIELD =
  /^(?:action|act|do|cmd|command|task|op|mode|method|proc|process|job|good|__EVENT(?:TARGET|ARGUMENT))$/i;
const PROGRAM = /\.(?:php\d?|as[ph]x?|jsp|cgi|cfm|do|action|json|ajax)$/i;
const MUTATION = /(?:"query"\s*:\s*"|^|\\n|\})\s*mutation\b[^{"]*\{/;

/**
 * Of an address that a script leads to. This is stricter than the rule for links: a site does not expect such an
 * address to be asked for by a robot, and has not kept its actions from it.
 */
export function actionOfRequest(href: string): string | undefined {
  const { pathname, search, searchParams } = new URL(href);
  const bodies = [...searchParams.getAll('body'), ...searchParams.getAll('query')];
  if (bodies.some((body) => MUTATION.test(body))) return 'change something';
  const commands = [...searchParams].flatMap(([name, value]) => (COMMAND_FIELD.test(name) ? value : []));
  const segments = pathname.replace(/;[^/]*/g, '').split('/');
  const last = segments.findLast((segment) => /\D/.test(segment)) ?? '';
  // `/blog/how-to-delete-files` and `/order/guide.html?lang=ko` are pages, but `/posts/7/recommend` is not.
  const isCommand = /^[a-z]+$/i.test(last) && /^\d+$/.test(segments.at(-2) ?? '');
  const isProgram = PROGRAM.test(last) || (search !== '' && !last.includes('.') && last.split('-').length < 4);
  // `/purchase.do?mode=view` shows a purchase.
  const program = isProgram || isCommand ? [last.replace(PROGRAM, ''), ...commands].join(' ') : '';
  return [...commands, program].map((name) => actionOfName(name)).find(Boolean);
}
