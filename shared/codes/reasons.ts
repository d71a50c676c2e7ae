import { nameChoice } from './choices.ts';
import { withPlainDetail } from './details.ts';
import { localTime, say, sayCode, type Facts, type Phrase, type Wording } from './phrases.ts';
import { signInReasons } from './sign-in.ts';
import { trapReasons } from './traps.ts';

/** Why a request got no usable response. */
const fetchFailures = {
  'dns-failed': { en: 'The name {{host}} could not be resolved.', ko: '{{host}} 이름을 찾을 수 없습니다.' },
  'connection-refused': { en: 'The server refused the connection.', ko: '서버가 연결을 거부했습니다.' },
  'connection-failed': { en: 'The connection failed ({{detail}}).', ko: '연결에 실패했습니다({{detail}}).' },
  'body-cut-short': { en: 'The answer ended before it was complete.', ko: '응답이 끝나기 전에 끊겼습니다.' },
  timeout: { en: 'The answer took longer than {{timeout}} ms.', ko: '응답이 {{timeout}}ms 안에 끝나지 않았습니다.' },
  'too-large': { en: 'The body is larger than {{maxBytes}} bytes.', ko: '본문이 {{maxBytes}}바이트를 넘습니다.' },
  'bad-response': {
    en: 'The answer could not be understood ({{detail}}).',
    ko: '응답을 해석할 수 없습니다({{detail}}).',
  },
  'certificate-expired': { en: 'The certificate of {{host}} has expired.', ko: '{{host}}의 인증서가 만료되었습니다.' },
  'certificate-self-signed': {
    en: 'The certificate of {{host}} is self-signed.',
    ko: '{{host}}의 인증서는 자체 서명되었습니다.',
  },
  'certificate-invalid': {
    en: 'The certificate of {{host}} is not trusted ({{detail}}).',
    ko: '{{host}}의 인증서를 신뢰할 수 없습니다({{detail}}).',
  },
  'private-address': {
    en: '{{host}} is at the private address {{address}}, which is not listed under "Allow private addresses".',
    ko: '{{host}} 호스트는 사설 주소({{address}})에 있는데 "허용할 사설 주소"에 없습니다.',
    cli: '{{host}} is at the private address {{address}}, which you have not allowed (--allow-address).',
  },
} satisfies Record<string, Phrase>;

const reasons = {
  ...fetchFailures,
  ...trapReasons,
  ...signInReasons,
  blacklisted: { en: 'The blacklist rule {{rule}} covers it.', ko: '차단 규칙 {{rule}}에 해당합니다.' },
  'held-by-operator': { en: 'You put {{rule}} on hold.', ko: '{{rule}} 규칙으로 직접 보류했습니다.' },
  'out-of-scope': { en: 'It lies outside the scope "{{scope}}".', ko: '수집 범위({{scope}}) 밖에 있습니다.' },
  'not-included': { en: 'It matches no include rule.', ko: '포함 규칙에 해당하지 않습니다.' },
  'url-too-long': {
    en: 'The URL has {{bytes}} bytes; the limit is {{maxBytes}}.',
    ko: 'URL이 {{bytes}}바이트로 한도 {{maxBytes}}바이트를 넘습니다.',
  },
  'action-link': {
    en: 'Following it would act on the site ("{{action}}").',
    ko: '따라가면 사이트에서 동작("{{action}}")이 실행되는 링크입니다.',
  },
  'post-not-allowed': {
    en: 'It can only be asked by POST. If that changes nothing on the site, add {{address}} to "Addresses that may be asked by POST" in Settings.',
    cli: 'It can only be asked by POST. If that changes nothing on the site, go on with "crawldeck resume --allow-post {{address}}".',
    ko: 'POST로만 요청할 수 있습니다. 사이트에 아무 변화도 주지 않는 주소라면 설정의 "POST 요청을 허용할 주소"에 추가하세요: {{address}}',
  },
  nofollow: { en: 'Every link to it is marked nofollow.', ko: '이 주소로 가는 링크가 모두 nofollow입니다.' },
  'robots-disallowed': {
    en: 'Line {{line}} of robots.txt forbids it: {{rule}}',
    ko: 'robots.txt {{line}}번째 줄에서 금지한 주소입니다: {{rule}}',
  },
  'robots-forbidden': {
    en: 'robots.txt answered {{status}}, so the whole host is taken to be off limits. If you may crawl it, turn on "Read robots.txt strictly by RFC 9309" in Settings.',
    cli: 'robots.txt answered {{status}}, so the whole host is off limits. If you may crawl it, go on with "crawldeck resume --strict-robots".',
    ko: 'robots.txt가 {{status}} 코드로 응답해 호스트 전체를 수집하지 않습니다. 수집해도 되는 사이트라면 설정에서 "robots.txt를 RFC 9309대로만 해석"을 켜세요.',
  },
  'robots-unavailable': {
    en: 'robots.txt cannot be had ({{detail}}).',
    ko: 'robots.txt를 가져올 수 없습니다({{detail}}).',
  },
  'max-depth': {
    en: 'It lies deeper than the limit of {{maxDepth|link|links}}.',
    ko: '깊이 한도 {{maxDepth}}보다 깊습니다.',
  },
  'max-pages': {
    en: 'The budget of {{maxPages|page|pages}} is spent.',
    ko: '페이지 한도 {{maxPages}}개를 모두 사용했습니다.',
  },
  'max-pages-per-host': {
    en: "Its host's budget of {{maxPages|page|pages}} is spent.",
    ko: '호스트별 페이지 한도 {{maxPages}}개를 모두 사용했습니다.',
  },
  'max-minutes': {
    en: 'The time limit ended the crawl before its turn.',
    ko: '차례가 오기 전에 시간 한도로 수집이 끝났습니다.',
  },
  'not-archived': {
    en: 'It is linked, but the imported archive does not hold it.',
    ko: '링크는 있지만 가져온 아카이브에 없는 주소입니다.',
  },
  'ignored-parameter': {
    en: 'You ignore the parameter {{name}}, so it counts as {{of}}',
    ko: '{{name}} 매개변수를 무시하도록 설정해 다음 주소와 같은 것으로 봅니다: {{of}}',
  },
  'not-found': { en: 'The server does not have it (404).', ko: '서버에 없는 페이지입니다(404).' },
  gone: { en: 'The server says it is gone for good (410).', ko: '영구히 삭제된 페이지입니다(410).' },
  'http-error': { en: 'The server answered {{status}}.', ko: '서버가 {{status}} 코드로 응답했습니다.' },
  'permanent-redirect': { en: 'It has moved for good to {{to}}', ko: '영구 이동했습니다: {{to}}' },
  'temporary-redirect': { en: 'It redirects to {{to}}', ko: '임시 이동했습니다: {{to}}' },
  'bad-redirect': {
    en: 'It redirects to "{{to}}", which is no web address.',
    ko: '웹 주소가 아닌 곳으로 이동합니다: "{{to}}"',
  },
  'redirect-loop': { en: 'Its redirects lead back to itself.', ko: '리디렉션이 자기 자신으로 되돌아옵니다.' },
  'too-many-redirects': {
    en: 'It comes after {{hops}} redirects in a row.',
    ko: '리디렉션이 {{hops}}번 연속되었습니다.',
  },
  'exact-copy': { en: 'It is byte for byte the same as {{of}}', ko: '다음 페이지와 완전히 같습니다: {{of}}' },
  'near-copy': { en: 'It is nearly the same as {{of}}', ko: '다음 페이지와 거의 같습니다: {{of}}' },
  'canonical-copy': {
    en: 'It names a page with the same content as canonical: {{of}}',
    ko: '내용이 같은 페이지를 대표 주소로 지정했습니다: {{of}}',
  },
  noindex: { en: 'The page asks not to be indexed.', ko: '색인하지 말라고 요청한 페이지입니다.' },
  'not-text': { en: 'Its type, {{type}}, holds no text to index.', ko: '색인할 텍스트가 없는 형식입니다({{type}}).' },
  checked: { en: 'It was checked, and not downloaded.', ko: '응답만 확인하고 내려받지는 않았습니다.' },
  saved: { en: 'It is saved as a file ({{type}}).', ko: '파일로 저장했습니다({{type}}).' },
  stylesheet: {
    en: 'It is a stylesheet that names {{urls|address|addresses}}.',
    ko: '주소 {{urls}}개를 불러오는 스타일시트입니다.',
  },
  'assets-off': { en: 'It is an asset, and assets are not fetched.', ko: '리소스이며, 리소스 수집이 꺼져 있습니다.' },
  'render-timeout': {
    en: 'Its scripts were still running after {{timeout}} ms.',
    ko: '스크립트가 {{timeout}}ms 안에 끝나지 않았습니다.',
  },
  'render-failed': { en: 'It could not be rendered ({{detail}}).', ko: '렌더링하지 못했습니다({{detail}}).' },
  sitemap: {
    en: 'It is a sitemap or feed with {{urls|address|addresses}}.',
    ko: '주소 {{urls}}개가 담긴 사이트맵 또는 피드입니다.',
  },
  'asked-by-post': {
    en: 'It answers only to POST, so it is asked for that way under an address of its own.',
    ko: 'POST로만 응답하는 주소여서 별도의 주소로 POST 요청합니다.',
  },
  'no-sitemap': {
    en: 'We only guessed that a sitemap might be here, and the site has none.',
    ko: '사이트맵이 있을지 추측해 본 주소이며, 이 사이트에는 없습니다.',
  },
  'feed-not-needed': {
    en: 'It is a feed, and the feeds like it on this site listed no new pages.',
    ko: '피드이며, 이 사이트의 비슷한 피드에는 새 페이지가 없었습니다.',
  },
  'no-text': {
    en: 'No text was found in this document. It may be a scan. Only its title, its address and the links to it can be searched.',
    ko: '문서에서 텍스트를 찾지 못했습니다. 스캔한 문서일 수 있습니다. 제목, 주소, 이 문서로 연결된 링크로만 검색할 수 있습니다.',
  },
  maintenance: {
    en: 'The site showed a notice that it is away for now, so the stored page stays in use.',
    ko: '사이트가 일시 중단 안내를 보여 주어, 저장된 페이지를 그대로 사용합니다.',
  },
  unreadable: { en: 'Its content could not be read ({{detail}}).', ko: '내용을 읽을 수 없습니다({{detail}}).' },
  encrypted: {
    en: 'It is protected by a password or by DRM, so its text cannot be read.',
    ko: '암호나 DRM으로 보호된 파일이어서 내용을 읽을 수 없습니다.',
  },
  'too-large-unpacked': {
    en: 'Unpacked, it would be larger than {{maxBytes}} bytes, so it was not read.',
    ko: '압축을 풀면 {{maxBytes}}바이트를 넘어 읽지 않았습니다.',
  },
  'unsupported-format': {
    en: 'It is in a format that Crawldeck does not read ({{format}}).',
    ko: 'Crawldeck이 읽지 못하는 형식입니다({{format}}).',
  },
  'host-down': { en: 'The host has stopped answering ({{detail}}).', ko: '호스트가 응답하지 않습니다({{detail}}).' },
  banned: {
    en: 'The host now turns us away, even from {{url}}, which it served before.',
    ko: '이전에 열리던 {{url}}까지 호스트가 접근을 막고 있습니다.',
  },
  'ban-notice': { en: 'Its answer was the notice of a ban.', ko: '응답이 차단 안내 페이지였습니다.' },
  'asked-to-wait': {
    en: 'The host asked us to stay away until {{until}}.',
    ko: '호스트가 {{until}}까지 접속하지 말라고 요청했습니다.',
  },
  'rate-limited': {
    en: 'The host keeps asking us to come back later ({{status}}).',
    ko: '호스트가 나중에 다시 접속하라고 계속 응답합니다({{status}}).',
  },
  'fetch-undone': { en: 'You undid the request to fetch it.', ko: '이 페이지 가져오기를 되돌렸습니다.' },
  'not-seen': { en: 'No fetched page links to it.', ko: '수집한 페이지 중 이 주소로 연결된 것이 없습니다.' },
} satisfies Record<string, Phrase>;

/** Follows the sentence of any reason whose status was 401. */
const passwordHint: Phrase = {
  en: 'The site wants a user name and password: give or correct them under "Credentials and proxy" in Settings, then try again.',
  cli: 'The site wants a user name and password: give or correct them with --basic-auth, or sign in with --cookies FILE.',
  ko: '사이트가 사용자 이름과 비밀번호를 요구합니다. 설정에서 입력하거나 고친 뒤 다시 시도하세요.',
};

/** Follows `dns-failed` where the address guard could not look up a name that the proxy may know. */
const proxyHint: Phrase = {
  en: 'If only the proxy can look names up, add 0.0.0.0/0 under "Allow private addresses" in Settings, then try again.',
  cli: 'If only the proxy can look names up, leave them to it with --allow-address 0.0.0.0/0, then retry.',
  ko: '프록시만 이름을 찾을 수 있는 네트워크라면 설정의 "허용할 사설 주소"에 0.0.0.0/0을 추가한 뒤 다시 시도하세요.',
};

export type FetchFailureReason = keyof typeof fetchFailures;
export type Reason = keyof typeof reasons;

export const isReason = (code: string): code is Reason => Object.hasOwn(reasons, code);

/** Why a file that was downloaded could not be read. Its state is `fetched`. `unreadable` is mostly a damaged file. */
export const UNREAD_REASONS = ['unreadable', 'encrypted', 'too-large-unpacked', 'unsupported-format'] as const;
export type UnreadReason = (typeof UNREAD_REASONS)[number];

export const isUnreadReason = (reason: unknown): reason is UnreadReason =>
  UNREAD_REASONS.some((known) => known === reason);

export function describeReason(reason: string, evidence: Facts | null | undefined, wording: Wording): string {
  // The command line shows the scope as the value of --scope ("host"), and the window as its label.
  if (wording !== 'cli' && typeof evidence?.scope === 'string')
    evidence = { ...evidence, scope: nameChoice('scope', evidence.scope, wording) };
  if (typeof evidence?.until === 'string')
    evidence = { ...evidence, until: localTime(Date.parse(evidence.until), wording) };
  const sentence = sayCode(reasons, reason, withPlainDetail(evidence ?? {}, wording), wording);
  const hint = evidence?.status === 401 ? passwordHint : evidence?.behindProxy ? proxyHint : undefined;
  return hint ? `${sentence} ${say(hint, null, wording)}` : sentence;
}
