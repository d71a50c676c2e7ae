import { listErrors } from './lists.ts';
import type { Phrase } from './phrases.ts';

/** The input is invalid. The command line exits with 2. */
export const usageErrors = {
  'one-schedule': {
    en: 'A schedule has either an interval, or days and a time.',
    ko: '예약에는 간격이나 요일·시각 중 하나만 지정하세요.',
  },
  'no-such-finding': { en: 'The report has no such finding: {{text}}', ko: '보고서에 없는 결과입니다: {{text}}' },
  'not-dismissed': { en: 'It has not been dismissed: {{text}}', ko: '무시한 적이 없는 결과입니다: {{text}}' },
  'kind-dismissed': {
    en: 'All of {{text}} is dismissed. Bring the whole kind back.',
    cli: 'All of {{text}} is dismissed. Bring the whole kind back with --all --restore.',
    ko: '{{text}} 항목 전체를 무시하고 있습니다. 항목 전체를 되살리세요.',
  },
  'no-saved-search': { en: 'No such search is saved: {{text}}', ko: '저장된 검색이 아닙니다: {{text}}' },
  'too-many-saved-searches': {
    en: 'A crawl can have at most {{limit}} saved searches. Remove one first.',
    ko: '검색은 수집마다 {{limit}}개까지 저장할 수 있습니다. 먼저 하나를 삭제하세요.',
  },
  'too-many-rows': {
    en: 'One action takes at most {{max}} rows, and {{rows}} are selected. For more, block a pattern or recrawl.',
    ko: '한 번에 {{max}}행까지 처리할 수 있는데 {{rows}}행을 선택했습니다. 더 많으면 패턴을 차단하거나 재수집하세요.',
  },
  'bad-input': {
    en: '"{{field}}" is not valid: {{detail}}.',
    ko: '"{{field}}" 값이 올바르지 않습니다: {{detail}}.',
    cli: '{{field}} is not valid: {{detail}}.',
  },
  'bad-url': { en: '"{{text}}" is not a web address.', ko: '웹 주소가 아닙니다: "{{text}}"' },
  'not-http': {
    en: '"{{text}}" cannot be crawled: only http and https addresses can.',
    ko: '"{{text}}" 주소는 수집할 수 없습니다. http와 https만 지원합니다.',
  },
  'url-has-password': {
    en: 'Leave the user name and password out of "{{text}}", and enter them under "Credentials and proxy".',
    ko: '"{{text}}" 주소에서 사용자 이름과 비밀번호를 빼고 인증 정보에 따로 입력하세요.',
    cli: 'Leave the user name and password out of "{{text}}", and give them as credentials (--basic-auth).',
  },
  'no-roots': { en: 'Give at least one URL to start from.', ko: '시작할 URL을 하나 이상 입력하세요.' },
  'bad-rule': {
    en: '"{{text}}" is not a rule: give a URL prefix, a host, a glob, a pattern, param:, exact: or re:.',
    ko: '"{{text}}" 규칙을 해석할 수 없습니다. URL 접두사, 호스트, 글롭, 패턴, param:, exact:, re: 중 하나를 쓰세요.',
  },
  'bad-link-rule': {
    en: '"{{text}}" is not a rule for script links: {{detail}}. One is: example.org fn_view(id) -> /view.do?no={id}',
    ko: '"{{text}}" 스크립트 링크 규칙을 해석할 수 없습니다: {{detail}}. 예: example.org fn_view(id) -> /view.do?no={id}',
  },
  'bad-expression': {
    en: 'The expression in "{{text}}" cannot be used: {{detail}}.',
    ko: '"{{text}}"의 정규식을 사용할 수 없습니다: {{detail}}.',
  },
  'bad-host-delay': {
    en: '"{{text}}" is not a pace: give a host and whole milliseconds, as in example.org=5000.',
    ko: '"{{text}}" 요청 간격을 해석할 수 없습니다. example.org=5000처럼 호스트와 밀리초를 쓰세요.',
  },
  'bad-parameter': {
    en: '"{{text}}" does not name a parameter: give its name, as in sid, or a place and the name, as in example.org/shop/?sort.',
    ko: '"{{text}}" 매개변수를 해석할 수 없습니다. sid처럼 이름만 쓰거나 example.org/shop/?sort처럼 위치와 이름을 쓰세요.',
  },
  'no-such-rule': { en: 'There is no rule "{{text}}" to remove.', ko: '제거할 "{{text}}" 규칙이 없습니다.' },
  'no-such-root': { en: '{{url}} is not a root of this crawl.', ko: '이 수집의 시작 URL이 아닙니다: {{url}}' },
  'last-root': {
    en: 'A crawl needs at least one root. Add another before you remove this one.',
    ko: '시작 URL은 하나 이상 있어야 합니다. 다른 URL을 먼저 추가하세요.',
  },
  'no-such-remedy': {
    en: 'That remedy does not apply to {{url}} any more.',
    cli: '"{{text}}" is no remedy for {{url}}; "crawldeck why" lists those that are.',
    ko: '이 조치는 더 이상 {{url}}에 적용할 수 없습니다.',
  },
  'cannot-fetch': { en: '{{url}} cannot be fetched: {{detail}}', ko: '{{url}} 주소를 가져올 수 없습니다: {{detail}}' },
  'nothing-to-undo': { en: 'There is nothing to undo.', ko: '되돌릴 작업이 없습니다.' },
  'no-such-action': {
    en: 'Action {{id}} cannot be undone. It has been undone already, came before an erasure, or is not among the last {{max}}.',
    ko: '{{id}}번 작업은 되돌릴 수 없습니다. 이미 되돌렸거나, 영구 삭제 이전의 작업이거나, 최근 {{max}}개에 들지 않습니다.',
  },
  'no-such-preset': {
    en: 'There is no preset "{{text}}"; choose from {{names}}.',
    ko: '"{{text}}" 프리셋이 없습니다. {{names}} 중에서 고르세요.',
  },
  'bad-line': { en: 'Line {{line}} of {{file}}: {{detail}}', ko: '{{file}} {{line}}번째 줄: {{detail}}' },
  ...listErrors,
  'bad-selector': { en: '"{{text}}" is not a CSS selector.', ko: '올바른 CSS 선택자가 아닙니다: "{{text}}"' },
  'bad-resolve': {
    en: '"{{text}}" does not pin a name: write HOST:ADDRESS, such as example.org:127.0.0.1.',
    ko: '"{{text}}" 값의 형식이 올바르지 않습니다. example.org:127.0.0.1처럼 호스트:주소로 쓰세요.',
  },
  'bad-address-range': {
    en: '"{{text}}" is not an IP address or a range such as 10.0.0.0/8.',
    ko: '"{{text}}" 값은 IP 주소나 10.0.0.0/8 같은 주소 범위가 아닙니다.',
  },
  'bad-host': { en: '"{{text}}" is not a host name.', ko: '올바른 호스트 이름이 아닙니다: "{{text}}"' },
  'bad-origin': {
    en: '"{{text}}" is not an origin such as https://example.org.',
    ko: '"{{text}}" 값은 https://example.org 같은 출처(origin)가 아닙니다.',
  },
  'bad-header': { en: 'The header {{name}} cannot be set.', ko: '{{name}} 헤더는 지정할 수 없습니다.' },
  'bad-proxy': {
    en: 'The proxy must be given as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT.',
    ko: '프록시는 http://호스트:포트 또는 http://사용자:비밀번호@호스트:포트 형식이어야 합니다.',
  },
  'bad-ca-file': {
    en: '{{file}} is not a file of certificates in PEM format.',
    ko: '{{file}} 파일은 PEM 형식의 인증서가 아닙니다.',
  },
  'file-unreadable': {
    en: '{{file}} cannot be read: {{detail}}.',
    ko: '{{file}} 파일을 읽을 수 없습니다: {{detail}}.',
  },
  'file-too-large': {
    en: '{{file}} is larger than the limit of {{maxBytes}} bytes.',
    ko: '{{file}} 파일이 한도인 {{maxBytes}}바이트를 넘습니다.',
  },
  'not-a-text-file': {
    en: '{{file}} is not a text file; save it as text or CSV.',
    ko: '{{file}} 파일은 텍스트 형식이 아닙니다. 텍스트나 CSV로 저장하세요.',
  },
  'not-an-archive': {
    en: '{{file}} is not a web archive. Choose a WARC or WACZ file.',
    ko: '{{file}} 파일은 웹 아카이브가 아닙니다. WARC나 WACZ 파일을 고르세요.',
  },
  'empty-archive': {
    en: '{{file}} holds no whole capture of a web address.',
    ko: '{{file}} 파일에는 온전한 웹 주소 캡처가 없습니다.',
  },
  'archive-bomb': {
    en: 'The archive unpacks to more than the limit of {{maxBytes}} bytes for its size. Nothing was imported.',
    ko: '아카이브의 압축을 풀면 파일 크기에 따른 한도인 {{maxBytes}}바이트를 넘습니다. 아무것도 가져오지 않았습니다.',
  },
  'archive-path': {
    en: '{{file}} names a file outside itself: {{path}}. Nothing was imported.',
    ko: '{{file}} 파일에 바깥을 가리키는 경로가 있습니다: {{path}}. 아무것도 가져오지 않았습니다.',
  },
  'folder-has-crawl': {
    en: '{{folder}} already holds a crawl: open that folder to go on with it, or choose another.',
    ko: '{{folder}}에 이미 수집 데이터가 있습니다. 그 폴더를 열어 재개하거나 다른 폴더를 고르세요.',
    cli: '{{folder}} already holds a crawl: use resume to go on with it, or choose another folder.',
  },
  'file-in-the-way': {
    en: 'A new crawl would replace {{file}}; move that file, or choose another folder.',
    ko: '새 수집이 {{file}} 파일을 덮어쓰게 됩니다. 그 파일을 옮기거나 다른 폴더를 고르세요.',
  },
  'folder-has-other-files': {
    en: '{{folder}} holds {{file}}, which is not from an earlier export of this kind. Nothing was changed; export to another folder.',
    ko: '{{folder}} 폴더의 {{file}} 파일은 이전에 같은 종류로 내보낸 파일이 아닙니다. 바뀐 것은 없습니다. 다른 폴더로 내보내세요.',
  },
  'own-file': {
    en: '{{file}} is where Crawldeck keeps its own data, and was left as it is; export to another name.',
    ko: '{{file}} 파일에는 Crawldeck의 데이터가 들어 있어 그대로 두었습니다. 다른 이름으로 내보내세요.',
  },
  'sitemap-parts': {
    en: 'These pages fill {{parts}} sitemaps. Under "Part", enter the one that you want, from 1 to {{parts}}.',
    ko: '사이트맵 {{parts}}개 분량입니다. "파일 번호"에 1부터 {{parts}}까지 중에서 내보낼 번호를 입력하세요.',
    cli: 'These pages fill {{parts}} sitemaps; name the part that you want, from 1 to {{parts}} (--part).',
  },
  'bad-store': {
    en: 'The store must be given as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with signs such as @, / and # in the password percent-encoded. It may end in ?crawl=NAME, of up to 30 small letters, digits and underscores.',
    ko: '저장소는 postgres://사용자:비밀번호@호스트:포트/데이터베이스 형식이어야 하며, 비밀번호의 @, /, # 같은 기호는 퍼센트 인코딩해야 합니다. 끝에 ?crawl=이름(영문 소문자, 숫자, 밑줄 30자 이내)을 붙일 수 있습니다.',
  },
  'store-has-crawl': {
    en: '{{store}} already holds a crawl: connect to it to go on with it, or add ?crawl=NAME to start another.',
    ko: '{{store}}에 이미 수집이 있습니다. 이어서 하려면 그 수집에 연결하고, 새로 시작하려면 주소에 ?crawl=이름을 붙이세요.',
    cli: '{{store}} already holds a crawl: use resume or worker to go on with it, or add ?crawl=NAME to start another.',
  },
  'unknown-command': { en: 'There is no command "{{text}}".', ko: '"{{text}}" 명령이 없습니다.' },
} satisfies Record<string, Phrase>;

/** The input was valid but could not be carried out. The command line exits with 1. */
export const failures = {
  'no-crawl': { en: 'There is no crawl in {{folder}}.', ko: '{{folder}}에 수집 데이터가 없습니다.' },
  'no-such-crawl': { en: 'That crawl is not in the library any more.', ko: '그 수집은 더 이상 목록에 없습니다.' },
  'no-crawls-yet': {
    en: 'There is no crawl yet.',
    ko: '아직 수집한 사이트가 없습니다. 먼저 수집을 시작하세요.',
    cli: 'There is no crawl yet: start one with crawl or demo, or name a folder with --data.',
  },
  'folder-unwritable': {
    en: '{{folder}} cannot be written to: {{detail}}.',
    ko: '{{folder}}에 쓸 수 없습니다: {{detail}}.',
  },
  'file-damaged': {
    en: '{{file}} is damaged ({{detail}}) and was left as it is.',
    ko: '{{file}} 파일이 손상되었습니다({{detail}}). 파일은 그대로 두었습니다.',
  },
  'newer-format': {
    en: '{{file}} was written by a newer Crawldeck (format {{found}}; this one reads {{supported}}) and was left as it is.',
    ko: '{{file}} 파일은 상위 버전의 Crawldeck에서 만들었습니다(형식 {{found}}, 지원 형식 {{supported}}). 그대로 두었습니다.',
  },
  'store-unreachable': {
    en: 'PostgreSQL cannot be reached at {{store}} ({{detail}}).',
    ko: '{{store}}의 PostgreSQL에 연결할 수 없습니다({{detail}}).',
  },
  'store-password': {
    en: 'The user name or password for {{store}} is wrong or missing. Give the password in the address, in PGPASSWORD or in ~/.pgpass.',
    ko: '{{store}}의 사용자 이름이나 비밀번호가 틀렸거나 없습니다. 비밀번호는 주소, PGPASSWORD, ~/.pgpass 중 한 곳에 지정하세요.',
  },
  'no-database': {
    en: 'The server has no such database as {{store}}; make it with createdb.',
    ko: '서버에 {{store}} 데이터베이스가 없습니다. createdb로 만드세요.',
  },
  'store-refused': {
    en: '{{store}} cannot be used: {{detail}}.',
    ko: '{{store}} 저장소를 사용할 수 없습니다: {{detail}}.',
  },
  'store-pooled': {
    en: '{{store}} is behind a pooler that shares sessions, which would mix crawls; set the pooler to session mode.',
    ko: '{{store}} 앞의 풀러가 세션을 공유하고 있어 수집 데이터가 섞일 수 있습니다. 풀러를 session 모드로 설정하세요.',
  },
  'lease-lost': {
    en: 'This worker was silent for too long, and its hosts have gone to others.',
    ko: '이 워커가 너무 오래 응답하지 않아 맡고 있던 호스트가 다른 워커에게 넘어갔습니다.',
  },
  rejoining: { en: '{{detail}} Joining again.', ko: '{{detail}} 다시 참여합니다.' },
  'second-writer': {
    en: '{{folder}} is being crawled by another process; stop that one first.',
    ko: '다른 프로세스가 {{folder}}에서 수집 중입니다. 먼저 그 프로세스를 중지하세요.',
  },
  'writer-silent': {
    en: 'The process that is crawling {{folder}} does not answer.',
    ko: '{{folder}}에서 수집 중인 프로세스가 응답하지 않습니다.',
  },
  'waiting-for-network': {
    en: 'No host can be reached, so the network seems to be away. The crawl goes on by itself once it is back.',
    ko: '어느 호스트에도 연결할 수 없어 네트워크가 끊긴 것으로 보입니다. 다시 연결되면 자동으로 이어 갑니다.',
  },
  'waiting-for-room': {
    en: 'The disk that holds {{folder}} is full. The crawl is paused, and goes on by itself once there is room.',
    ko: '{{folder}} 폴더가 있는 디스크가 가득 찼습니다. 수집을 일시 정지했으며, 공간이 생기면 자동으로 이어 갑니다.',
  },
  'disk-full': {
    en: 'The disk that holds {{folder}} is full; make room, then try again.',
    ko: '{{folder}} 폴더가 있는 디스크가 가득 찼습니다. 공간을 확보한 뒤 다시 시도하세요.',
  },
  'out-of-space': {
    en: 'The disk is full; make room, then try again.',
    ko: '디스크가 가득 찼습니다. 공간을 확보한 뒤 다시 시도하세요.',
  },
  'file-refused': { en: '{{file}} cannot be used: {{detail}}.', ko: '{{file}} 경로를 사용할 수 없습니다: {{detail}}.' },
  'system-refused': {
    en: 'A file could not be read or written: {{detail}}.',
    ko: '파일을 읽거나 쓸 수 없습니다: {{detail}}.',
  },
  'left-unfinished': {
    en: '{{detail}} The change is saved, but not carried out in full until you repeat it.',
    ko: '{{detail}} 변경 내용은 저장되었지만, 같은 작업을 다시 해야 끝까지 반영됩니다.',
  },
  'no-root-fetched': {
    en: '{{url}} could not be crawled: {{detail}}',
    ko: '{{url}} 주소를 수집할 수 없습니다: {{detail}}',
  },
  'already-running': {
    en: 'The crawl is already running; stop it first.',
    ko: '수집이 이미 실행 중입니다. 먼저 중지하세요.',
  },
  'no-such-url': { en: 'The crawl has not met {{url}}', ko: '이 수집에 없는 주소입니다: {{url}}' },
  'nothing-to-mend': { en: 'There is nothing of that kind to mend.', ko: '해당하는 항목이 없어 고칠 것이 없습니다.' },
  'not-running': { en: 'The crawl is not running.', ko: '수집이 실행 중이 아닙니다.' },
  'no-cached-copy': { en: 'There is no cached copy of {{url}}', ko: '저장된 사본이 없습니다: {{url}}' },
  'not-stored': {
    en: 'There is no stored file to save. It was not downloaded, or its site forbids keeping it: {{url}}',
    ko: '저장할 파일이 없습니다. 내려받지 않았거나 사이트가 보관을 금지했습니다: {{url}}',
  },
  'empty-sitemap': {
    en: 'There is no indexed page of {{site}} to put into a sitemap.',
    ko: '사이트맵에 넣을 {{site}}의 색인된 페이지가 없습니다.',
  },
  'listing-lapsed': {
    en: 'This list of pages is no longer kept; ask for it again.',
    ko: '이 페이지 목록은 더 이상 남아 있지 않습니다. 목록을 다시 불러오세요.',
  },
  'import-unfinished': {
    en: 'The import has not finished, so this crawl holds only a part of the archive. If it was cut off, import the files again.',
    ko: '가져오기가 끝나지 않아 아카이브의 일부만 들어 있습니다. 도중에 끊겼다면 파일을 다시 가져오세요.',
  },
  'import-cancelled': {
    en: 'The import was cancelled, and nothing of it was kept.',
    ko: '가져오기를 취소했습니다. 아무것도 저장하지 않았습니다.',
  },
  'export-lapsed': {
    en: 'The export waited too long and was dropped; start it again.',
    ko: '내보내기가 너무 오래 멈춰 있어 취소되었습니다. 다시 시작하세요.',
  },
  'cannot-render': {
    en: 'Pages cannot be rendered here; set "Run JavaScript" to "Never". {{detail}}',
    ko: '여기서는 페이지를 렌더링할 수 없습니다. "JavaScript 실행"을 "실행 안 함"으로 바꾸세요. {{detail}}',
    cli: 'Pages cannot be rendered here; crawl with --render off. {{detail}}',
  },
  'port-in-use': {
    en: 'Port {{port}} cannot be used: {{detail}}.',
    ko: '{{port}} 포트를 사용할 수 없습니다: {{detail}}.',
  },
  'engine-restarted': {
    en: 'The engine failed and was restarted ({{detail}}).',
    ko: '엔진에 오류가 생겨 다시 시작했습니다({{detail}}).',
  },
  'not-responding': {
    en: 'Crawldeck is not responding. If you start it again, open the new address that it prints.',
    ko: 'Crawldeck이 응답하지 않습니다. 다시 시작했다면 새로 출력된 주소를 여세요.',
  },
  unauthorized: {
    en: 'This address is incomplete, or Crawldeck has been restarted since. Open the address that it printed when it last started.',
    ko: '주소가 완전하지 않거나 그사이 Crawldeck이 다시 시작되었습니다. 마지막으로 시작할 때 출력된 주소를 여세요.',
    cli: 'This needs the token in the address that serve printed.',
  },
  unexpected: { en: 'Something went wrong: {{detail}}', ko: '문제가 발생했습니다: {{detail}}' },
} satisfies Record<string, Phrase>;
