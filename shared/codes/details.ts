// A `detail` is the cause inside a sentence. It is stored as it arose: a system's code, or a few English words.
import { say, type Facts, type Phrase, type Wording } from './phrases.ts';

/** The first pattern that matches decides. Its named groups are the phrase's facts. */
// prettier-ignore
const details: [pattern: RegExp, en: string, ko: string][] = [
  // Files
  [/^(ENOSPC|EDQUOT)\b|^no space left on device$/, 'the disk is full', '디스크가 가득 참'],
  [/^(EACCES|EPERM)\b|^(permission denied|operation not permitted)$/, 'permission is denied', '권한 없음'],
  [/^ENOENT\b|^no such file or directory$/, 'there is no such file or folder', '파일이나 폴더가 없음'],
  [/^EISDIR\b|^illegal operation on a directory$/, 'it is a folder', '파일이 아니라 폴더임'],
  [/^(ENOTDIR|EEXIST)\b|^(not a directory|file already exists)$/, 'a file is in the way', '같은 이름의 파일이 있음'],
  [/^EROFS\b|^read-only file system$|readonly database/, 'it is read-only', '읽기 전용임'],
  [/^ENAMETOOLONG\b|^name too long$/, 'the name is too long', '이름이 너무 김'],
  [/^E[MN]FILE\b|^too many open files$/, 'too many files are open', '열린 파일이 너무 많음'],
  [/^EBUSY\b|^(resource busy or locked|another process keeps it locked)$/, 'another process keeps it locked', '다른 프로세스가 사용 중'],
  [/^EIO\b|i\/o error$/i, 'the disk reported an error', '디스크 오류'],
  [/^it is missing$/, 'it is missing', '파일이 없음'],
  [/^it has no version$/, 'it has no version', '버전이 없음'],
  [/not a (Crawldeck )?database$|^no such table/, 'it is not a Crawldeck database', 'Crawldeck 데이터베이스가 아님'],
  [/^database disk image is malformed$/, 'its contents are corrupt', '내용이 깨짐'],
  [/ JSON at position \d+ \(line (?<line>\d+)/, 'line {{line}} is not valid JSON', '{{line}}번째 줄이 올바른 JSON이 아님'],
  [/ JSON at position (?<at>\d+)/, 'it is not valid JSON from character {{at}} on', '{{at}}번째 글자부터 올바른 JSON이 아님'],
  [/^Unexpected (end of JSON input|token .* is not valid JSON)$/, 'it is not valid JSON', '올바른 JSON이 아님'],

  // Connections
  [/\bECONNREFUSED\b|^connection-refused$/, 'the connection was refused', '연결이 거부됨'],
  [/\b(ECONNRESET|ECONNABORTED|EPIPE)\b|^socket hang up$/, 'the server broke off', '서버가 연결을 끊음'],
  [/\bETIMEDOUT\b|^timeout$/, 'it took too long', '시간 초과'],
  [/\b(EHOSTUNREACH|EHOSTDOWN|ENETUNREACH|ENETDOWN)\b/, 'there is no route to the host', '호스트까지 가는 경로가 없음'],
  [/\b(ENOTFOUND|EAI_AGAIN)\b|^dns-failed$/, 'its name could not be resolved', '이름을 찾을 수 없음'],
  [/\bEADDRINUSE\b|^address already in use$/, 'it is already in use', '이미 사용 중'],
  [/^body-cut-short$|^only a part of the body$/, 'only a part of it came', '응답의 일부만 도착함'],
  [/^HPE_\w+$/, 'it is not valid HTTP', '올바른 HTTP가 아님'],
  [/^headers too large$/, 'its headers are too large', '헤더가 너무 큼'],
  [/^a switch of protocols$/, 'it switches to another protocol', '다른 프로토콜로 전환함'],
  [/^no TLS handshake$/, 'no secure connection could be made', '보안 연결을 맺지 못함'],
  [/^the proxy answered (?<status>\d+)$/, 'the proxy answered {{status}}', '프록시가 {{status}} 코드로 응답함'],
  [/^(ERR_TLS_CERT_ALTNAME_INVALID|HOSTNAME_MISMATCH)$/, 'it is for another name', '다른 이름으로 발급됨'],
  [/^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)\w+$|^CERT_UNTRUSTED$/, 'its issuer is unknown', '발급 기관을 알 수 없음'],
  [/^CERT_NOT_YET_VALID$/, 'it is not valid yet', '아직 유효하지 않음'],
  [/^CERT_REVOKED$/, 'it has been revoked', '폐기됨'],

  // Reading and rendering
  [/^it took more than (?<n>[\d.]+) seconds$/, 'it took more than {{n}} seconds', '{{n}}초 넘게 걸림'],
  [/^it needed more than (?<n>\d+) MiB of memory$/, 'it needed more than {{n}} MiB of memory', '메모리가 {{n}} MiB 넘게 필요함'],
  [/^it is damaged\b/, 'the file is damaged or incomplete', '파일이 손상되었거나 일부만 있음'],
  [/^it is nested too deeply$/, 'it is nested too deeply', '너무 깊이 중첩됨'],
  [/^No password given$/, 'it needs a password', '암호가 필요함'],
  [/^the browser ended$/, 'the browser ended', '브라우저가 종료됨'],
  [/^its thread ended$/, 'its thread ended', '스레드가 종료됨'],

  // Typed values
  [/^it is empty$/, 'it is empty', '비어 있음'],
  [/^it needs pages, a call and an address$/, 'it needs pages, a call and an address', '페이지, 함수 호출, 주소가 모두 필요함'],
  [/^it does not begin with a host$/, 'it does not begin with a host', '호스트로 시작하지 않음'],
  [/^an argument is neither a name nor in quotes$/, 'an argument is neither a name nor in quotes', '인수는 이름이나 따옴표로 감싼 값이어야 함'],
  [/^its address has a space$/, 'its address has a space', '주소에 공백이 있음'],
  [/^its address is not HTTP$/, 'its address is not HTTP', 'HTTP 주소가 아님'],
  [/^its braces do not pair up$/, 'its braces do not pair up', '중괄호의 짝이 맞지 않음'],
  [/^it repeats too much$/, 'it repeats too much', '반복이 너무 많음'],
  [/^it is longer than (?<n>\d+) characters$/, 'it is longer than {{n}} characters', '{{n}}자를 넘음'],
  [/^look-around and back-references/, 'look-around and back-references are not supported', '전후방 탐색과 역참조는 지원하지 않음'],
  [/^missing closing (?<sign>[)\]])/, 'a closing {{sign}} is missing', '닫는 {{sign}} 기호가 없음'],
  [/^missing argument to repetition/, 'a *, + or ? has nothing before it', '*, +, ? 앞에 반복할 대상이 없음'],
  [/^use plain ASCII on one line$/, 'use plain ASCII on one line', 'ASCII 문자만 한 줄로 입력하세요'],
  [/^give a host or URL and a part/, 'give a host or URL and a part, as in example.org div#sidebar', 'example.org div#sidebar처럼 호스트나 URL과 부분을 입력하세요'],
  [/^give an e-mail address$/, 'give an e-mail address', '이메일 주소를 입력하세요'],
  [/^expected USER:PASSWORD$/, 'give a user name and a password', '사용자 이름과 비밀번호를 입력하세요'],
];

/** Puts the `detail` into the reader's words. The command line keeps a code such as ECONNRESET, to be looked up. */
export function withPlainDetail(facts: Facts, wording: Wording): Facts {
  if (wording === 'cli' || typeof facts.detail !== 'string') return facts;
  for (const [pattern, en, ko] of details) {
    const found = pattern.exec(facts.detail);
    if (found) return { ...facts, detail: say({ en, ko } satisfies Phrase, found.groups, wording) };
  }
  return facts;
}
