// Tells the links that lead into and out of a session, by their address or their label.
import type { Address } from '../../url/address.ts';
import { decodeParameter } from './spelling.ts';

const OWNER = 'wp|user|(disp|proc)?member|egov|admin|do|action|sso|customer|account|ajax|(special|특수):user';
const LOGIN_WORD = new RegExp(`^(${OWNER})?((log|sign)(in|on)|로그인)(form|page|view|usr|user|required)?$`);
const LOGIN_SERVICE =
  /\/(sso|saml2?|adfs|openid-connect|oauth2?)\/|\/(auth|authorize|authenticate|sessions?\/new)\/?$/i;
const LOGIN_HOST = /^(login|logon|signin|sso|auth|idp)\./;
const LOG_OUT_WORD = new RegExp(`^(${OWNER})?((log|sign)(out|off)|로그아웃)(ok|proc(ess)?|action|do|user|all|now)?$`);
const END_OF_SESSION = /\/(sessions?\/(destroy|end|delete)|end[-_]?session)\b/i;
const LOGIN_LABEL = /^[^\p{L}]*((log|sign)[ -]?(in|on)|로그인)[^\p{L}]*$/iu;
/** With a name after it, as in "Log out (ada)" or "Sign out of Acme". "Logout hooks explained" is an article. */
const LOG_OUT_LABEL =
  /^[^\p{L}]*((log|sign)[ -]?(me )?(out|off)( (of|from) .{1,30}| now| everywhere| \S+@\S+)?|로그 ?아웃(하기)?|ログアウト|退出登录|登出|abmelden|(se )?déconne(xion|cter)|cerrar sesión)\s*([([].*)?[^\p{L}]*$/iu;
const MAX_LABEL_CHARS = 60;

/** The names that an address ends in: its file, and the names and values of its query. `log_in.php` gives `login`. */
function lastWords({ pathname, searchParams }: URL): string[] {
  const file = pathname.split('/').findLast((segment) => !/^(index\.\w+|[\da-f-]{16,}|\d*)$/i.test(segment)) ?? '';
  // A value with a slash is an address to come back to, unless it is the route: `?route=account/login`.
  const query = [...searchParams].flatMap(([name, value]) =>
    /^(r|route)$/.test(name) ? value.split('/').slice(-1) : /^(q|s|query|search|tag)$/.test(name) ? [] : [name, value],
  );
  return [decodeParameter(file).replace(/[.;].*/, ''), ...query].map((word) =>
    word.toLowerCase().replace(/[-_ ]/g, ''),
  );
}

export function isLoginAddress({ key }: Pick<Address, 'key'>): boolean {
  const url = new URL(key);
  if (LOGIN_HOST.test(url.hostname) || LOGIN_SERVICE.test(url.pathname)) return true;
  return lastWords(url).some((word) => LOGIN_WORD.test(word));
}

export const isLoginLabel = (text: string): boolean => text.length <= MAX_LABEL_CHARS && LOGIN_LABEL.test(text);

export const isLogOutLabel = (text: string): boolean => text.length <= MAX_LABEL_CHARS && LOG_OUT_LABEL.test(text);

/** Wider than the rule for links that act, which must spare a manual's page on logging out. */
export function isLogOutLink({ key, text = '' }: Pick<Address, 'key'> & { text?: string }): boolean {
  if (isLogOutLabel(text) || END_OF_SESSION.test(key)) return true;
  return /(log|sign).?o|%EB%A1%9C/i.test(key) && lastWords(new URL(key)).some((word) => LOG_OUT_WORD.test(word));
}
