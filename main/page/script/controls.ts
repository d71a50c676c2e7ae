import type { Call } from '../page.ts';
import { actionOfLabel, actionOfName, actionOfQuestion, onlyShows, submissionOfLabel, wordsOf } from './acting.ts';
import { codeOfHref, readHandler, type Handler } from './handler.ts';

/** An element that may do something when it is pressed, as the parser or the browser finds it. */
export interface Control {
  tag: string;
  onclick: string;
  href: string | null;
  label: string;
  id: string;
  className: string;
  /** The values of its attributes such as `data-id`. For a submit button, those of its form's hidden fields. */
  data: string[];
  /** For the submit button of a form that has only hidden fields: the form's action. */
  form: string | null;
  nofollow: boolean;
}

export interface ControlMeaning {
  /** The addresses that its handler spells out and goes to. */
  targets: string[];
  /** Set if it looks like a link whose address only its script knows. */
  call: Call | null;
  /** An argument that looks like an address, as in `openPopup('/notice.html')`. */
  guess?: string;
  /** What pressing it would do to the site. */
  action?: string;
  /** Its handler calls `confirm()`. */
  asksFirst: boolean;
  /** It must not be pressed: it acts, or may send something. */
  isUnsafe: boolean;
}

/** The attributes that hold what a listener needs to make the address. */
export const ID_ATTRIBUTE =
  /^data-(?!test|v-|react|ga-|gtm|track|analytics|component)(?:[\w-]*(?:id|no|seq|sn|idx|num|key|code|page|url)\d?|param\d?)$/;
export const isIdAttribute = (name: string): boolean => ID_ATTRIBUTE.test(name);

/** The labels of controls that go on with a list. */
export const MORE =
  /\b(?:more|older|earlier|expand|(?:show|view|see|load) (?:all|\d+|replies|comments|answers?|details|full|the rest))\b|더 ?보기|불러오기|펼치기|펼쳐|(?:전체|모두|[댓답]글) ?보기/i;
export const NEXT = /\bnext\b|다음|^[>›»→▶]$/i;

const GOES =
  /\b(?:go|goto|move|view|link|detail|list|page|paging|down|download|open|pop|popup|win|window|read|select|inqire|jump|nav|navigate|redirect|url|submit|post ?back|article|board|bbs|menu|more|next|location)\b/;
const STAYS =
  /\b(?:toggle|close|hide|print|font|zoom|share|sns|facebook|twitter|kakao|copy|clipboard|track|gtag|ga|gaq|push|alert|scroll|slide|slider|banner|play|pause|stop|history|focus|style|class|check|theme|cookie|reload|login|lang|language|locale)\b/;
/** These overrule the others, as in `fn_historyView`. */
const SURELY_GOES = /\b(?:view|detail|read|article|down|download|inqire|page|list)\b/;
const ADDRESS =
  /^(?:https?:\/\/|\.{0,2}\/(?![/*\s])|\?\w+=)[^<>\n]*$|^[\w./-]+\.(?:[sx]?html?|php|aspx?|jsp|do|action|cgi)(?:[?#][^<>\n]*)?$/i;
const SHOWING_LABEL =
  /view|detail|list|read|download|more|next|prev|보기|상세|목록|다운|받기|다음|이전|첨부|\.\w{3,4}\b|^[\d\s<>«»‹›]+$/i;
/** With this many links of one function, most of whose labels are harmless phrases, its labels are titles. */
const MIN_TITLED_LINKS = 3;
const MAX_COMPARED_TITLES = 20;
const MAX_ICON_LABEL_CHARS = 6;

export const looksLikeAddress = (text: string): boolean => ADDRESS.test(text.trim());

/** It leads nowhere by itself. */
export const isDeadHref = (href: string | null): boolean =>
  href === null || /^\s*(?:#(?!!?\/.)|javascript:|$)/i.test(href);

export const callText = ({ name, args }: Call): string => `${name}(${args.map((arg) => `'${arg}'`).join(', ')})`;

/** `<a href="/view.do" onclick="fn_view(7); return false">` does not go where its `href` says. */
function overridesHref({ href, onclick }: Control, { values }: Handler): boolean {
  if (!/return\s+false|preventDefault/.test(onclick) || onclick.includes('this.href')) return false;
  // The pager of eGovFrame has `href="?pageIndex=2"`, which drops the board's id.
  return href?.startsWith('?') === true || !values.every((value) => href?.includes(value));
}

function callOf(control: Control, handler: Handler): Call | null {
  const { tag, href, onclick, className, data, form, label } = control;
  if (form !== null) {
    const page = /([\w.-]+)[^/]*$/.exec(form.split('?', 1)[0] ?? '')?.[1] ?? '';
    return onlyShows(page) && data.length > 0 ? { name: `form.${page}`, args: data } : null;
  }
  if (!isDeadHref(href) && !overridesHref(control, handler)) return null;
  const name = handler.names.join('+') || [tag, ...(/[\w-]+/.exec(className) ?? [])].join('.');
  const hasCode = handler.names.length > 0;
  const args = !hasCode || /\b(?:this|event)\b/.test(onclick) ? [...handler.values, ...data] : handler.values;
  const used = (hasCode ? handler.names : [name])
    .map(wordsOf)
    .filter(
      (words) =>
        !STAYS.test(words) || (SURELY_GOES.test(words) && !/print|share|track|scroll|toggle|close/.test(words)),
    );
  const goes = used.some((words) => GOES.test(words));
  // A button does things. It is taken for a link only if its words say so.
  if (tag === 'button' || tag === 'input') {
    if (!SHOWING_LABEL.test(label) && !onlyShows(name) && !(goes && args.some(looksLikeAddress))) return null;
  } else if (!hasCode && tag !== 'a') return null;
  const namesSomething =
    used.length > 0 && args.some((arg) => /\d/.test(arg) || (tag !== 'button' && label.length > 12));
  return namesSomething || (goes && (hasCode || args.length > 0)) ? { name, args } : null;
}

const isConfirm = (name: string): boolean => /(?:^|\.)confirm$/.test(name);

/** Of its code alone. An argument such as `'delete'` or `'ctl00$btnBuy'` counts, but not a file's name or a title. */
function actionOfHandler({ names, values, targets }: Handler): string | undefined {
  const commands = values.filter((value) => /^[\w$:]{3,100}$/.test(value));
  // In `goPage(2, 'update_date')` the function's name says what the argument is for.
  const verb = names.some(onlyShows) ? 'view ' : '';
  const named = [...names, ...commands.map((command) => verb + command)].map(actionOfName).find(Boolean);
  if (named || !names.some(isConfirm)) return named;
  return actionOfQuestion(values.filter((value) => !targets.includes(value)).join(' '));
}

/** Whether the calls differ only in an id, as those of two rows do. `go(7, 'v')` and `go(7, 'd')` do not. */
function differById(one: Call, other: Call): boolean {
  const changed = one.args.flatMap((arg, at) => (arg === other.args[at] ? [] : [[arg, other.args[at] ?? '']]));
  return one.args.length === other.args.length && changed.length === 1 && changed.flat().every((arg) => /\d/.test(arg));
}

/** What each control of a page is. They are read together, since a label is a title only among others. */
export function readControls(controls: Control[]): ControlMeaning[] {
  const read = controls.map((control) => {
    const handler = readHandler(`${control.onclick};${codeOfHref(control.href)}`);
    const call = handler.targets.length > 0 ? null : callOf(control, handler);
    const kind = call?.name ?? `${control.tag} ${handler.names.join()}`;
    return {
      control,
      handler,
      call,
      kind,
      labelled: actionOfLabel(control.label),
      sends: submissionOfLabel(control.label),
    };
  });
  const phrases = new Map<string, (Call | null)[]>();
  const uses = new Map<string, number>();
  for (const { control, call, kind, labelled, sends } of read) {
    const known = phrases.get(kind) ?? [];
    const isPhrase = !labelled && !sends && /\S\s+\S/.test(control.label) && control.label.length > 8;
    if (isPhrase && known.length < MAX_COMPARED_TITLES) phrases.set(kind, [...known, call]);
    if (labelled ?? sends) uses.set(kind + control.label, (uses.get(kind + control.label) ?? 0) + 1);
  }
  return read.map(({ control, handler, call, kind, labelled, sends }) => {
    const titles = phrases.get(kind) ?? [];
    const hasTitles = onlyShows(kind) || titles.length >= MIN_TITLED_LINKS - 1;
    // A post may be titled "회원 탈퇴". It is one row among others, where a command would be in each row or in none.
    const isRow = (): boolean =>
      onlyShows(kind) &&
      labelled?.action !== 'log out' &&
      uses.get(kind + control.label) === 1 &&
      titles.filter((title) => call && title && differById(call, title)).length >= MIN_TITLED_LINKS - 1;
    const isTitle =
      hasTitles &&
      control.tag !== 'button' &&
      (control.tag !== 'input' || control.form !== null) &&
      (!(labelled?.isBare || sends?.isBare) || isRow());
    const action = actionOfHandler(handler) ?? (isTitle ? undefined : labelled?.action);
    // An icon has only its names to go by. A title's class may be `new update`.
    const names =
      isTitle && control.label.length > MAX_ICON_LABEL_CHARS ? [] : `${control.id} ${control.className}`.split(/\s+/);
    const isUnsafe =
      action !== undefined || (sends !== undefined && !isTitle) || names.some((name) => actionOfName(name));
    const guess =
      call && !handler.joins && GOES.test(wordsOf(call.name)) ? call.args.find(looksLikeAddress) : undefined;
    return { targets: handler.targets, call, guess, action, asksFirst: handler.names.some(isConfirm), isUnsafe };
  });
}
