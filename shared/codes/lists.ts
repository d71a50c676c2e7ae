import type { Phrase } from './phrases.ts';

/** Usage errors in lists and typed rules. */
export const listErrors = {
  'ambiguous-column': {
    en: 'More than one column of {{file}} could be the list: {{columns}}. Choose one.',
    cli: 'More than one column of {{file}} could be the list: {{columns}}. Choose one with --column.',
    ko: '{{file}}에서 목록으로 볼 수 있는 열이 여러 개입니다: {{columns}}. 하나를 고르세요.',
  },
  'no-such-column': {
    en: '{{file}} has no column "{{text}}". Its columns are {{columns}}.',
    ko: '{{file}}에 "{{text}}" 열이 없습니다. 있는 열: {{columns}}.',
  },
  'no-such-encoding': {
    en: '"{{text}}" is not an encoding. Give one such as utf-8, cp949 or windows-1252.',
    ko: '"{{text}}" 인코딩은 없습니다. utf-8, cp949, windows-1252 같은 이름을 쓰세요.',
  },
  'broken-letters': {
    en: '"{{text}}" has letters that could not be decoded. Choose another encoding, or save the file as UTF-8.',
    cli: '"{{text}}" has letters that could not be decoded. Name the encoding with --encoding, or save the file as UTF-8.',
    ko: '"{{text}}"에 깨진 글자가 있습니다. 다른 인코딩을 고르거나 파일을 UTF-8로 저장하세요.',
  },
  'bad-json-list': {
    en: '{{file}} looks like JSON, but is not a valid array of strings or of records.',
    ko: '{{file}}의 내용은 JSON으로 보이지만 문자열이나 레코드의 올바른 배열이 아닙니다.',
  },
  'bad-placeholder': {
    en: '{{placeholder}} in "{{text}}" is not a placeholder. Use {n}, {n>100}, {date}, {id}, {name} or {any}, or end the rule with {...}. For a brace itself, write %7B or %7D.',
    ko: '"{{text}}"의 {{placeholder}} 부분은 자리 표시자가 아닙니다. {n}, {n>100}, {date}, {id}, {name}, {any}를 쓰거나 규칙 끝에 {...}를 쓰세요. 중괄호 자체는 %7B, %7D로 적습니다.',
  },
  'unmarked-expression': {
    en: '"{{text}}" looks like a regular expression, because of {{sign}}. Put re: before it, or percent-encode those signs if the URL really has them.',
    ko: '"{{text}}" 규칙은 {{sign}} 때문에 정규식으로 보입니다. 앞에 re:를 붙이세요. URL에 실제로 있는 기호라면 퍼센트 인코딩하세요.',
  },
} satisfies Record<string, Phrase>;

export const leftOutReasons = {
  'empty-cell': { en: 'nothing in that column', ko: '해당 열이 비어 있음' },
  'own-name': { en: "this machine's own name", ko: '이 컴퓨터 자신의 이름' },
  repeat: { en: 'repeated', ko: '중복' },
  heading: { en: 'title or heading', ko: '제목 또는 머리글' },
  total: { en: 'total', ko: '합계' },
  comment: { en: 'comment', ko: '주석' },
} satisfies Record<string, Phrase>;
