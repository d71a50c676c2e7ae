import type { Phrase } from './phrases.ts';

/** The input is used, but may not do what was meant. */
export const warnings = {
  'encoding-guessed': {
    en: '{{file}} does not say its encoding. It was read as {{encoding}}, which makes line {{line}} "{{text}}".',
    cli: '{{file}} does not say its encoding. It was read as {{encoding}}, which makes line {{line}} "{{text}}". If that is wrong, name the encoding with --encoding.',
    ko: '{{file}} 파일에 인코딩 표시가 없어 {{encoding}} 인코딩으로 읽었습니다. {{line}}번째 줄: "{{text}}"',
  },
  'other-columns': {
    en: 'Column {{column}} of {{file}} was read, but another could be meant: {{columns}}.',
    cli: 'Column {{column}} of {{file}} was read, but another could be meant: {{columns}}. Choose with --column.',
    ko: '{{file}}에서 {{column}} 열을 읽었지만 다른 열일 수도 있습니다: {{columns}}.',
  },
  'space-in-entry': {
    en: 'Line {{line}} of {{file}}: "{{text}}" was read whole, with its spaces. Put # before a remark.',
    ko: '{{file}} {{line}}번째 줄: 공백까지 포함해 "{{text}}" 전체를 읽었습니다. 메모 앞에는 #을 붙이세요.',
  },
  'delimiter-in-entry': {
    en: 'Line {{line}} of {{file}}: "{{text}}" was read whole. If the list is a table, choose its column.',
    cli: 'Line {{line}} of {{file}}: "{{text}}" was read whole. If the list is a table, choose its column with --column.',
    ko: '{{file}} {{line}}번째 줄: "{{text}}" 전체를 읽었습니다. 목록이 표라면 열을 고르세요.',
  },
  'word-as-host': {
    en: 'Line {{line}} of {{file}}: "{{text}}" was read as the name of a host. Put # before a heading.',
    ko: '{{file}} {{line}}번째 줄: "{{text}}" 값을 호스트 이름으로 읽었습니다. 소제목 앞에는 #을 붙이세요.',
  },
  'extra-cells': {
    en: 'Line {{line}} of {{file}} has more cells than the header, so "{{text}}" may be cut short. Put it in quotes.',
    ko: '{{file}} {{line}}번째 줄은 머리글보다 칸이 많아 "{{text}}" 값이 잘렸을 수 있습니다. 따옴표로 묶으세요.',
  },
  'rule-takes-everything': {
    en: 'The rule {{rule}} blocks every URL of every site.',
    ko: '{{rule}} 규칙은 모든 사이트의 모든 URL을 차단합니다.',
  },
  'rule-takes-root': {
    en: 'The rule {{rule}} blocks {{url}}, which the crawl starts from.',
    ko: '{{rule}} 규칙은 수집의 시작 URL을 차단합니다: {{url}}',
  },
  'star-with-placeholder': {
    en: 'The rule {{rule}} has both * and a placeholder, so one of them is plain text. In a pattern, write {any} or {...} in place of *.',
    ko: '{{rule}} 규칙에 *와 자리 표시자가 함께 있어 둘 중 하나는 일반 글자로 취급됩니다. 패턴에서는 * 대신 {any}나 {...}를 쓰세요.',
  },
  'sign-is-text': {
    en: 'In the rule {{rule}}, {{sign}} is plain text. A regular expression needs re: before it.',
    ko: '{{rule}} 규칙에서 {{sign}} 기호는 일반 글자입니다. 정규식이라면 앞에 re:를 붙이세요.',
  },
  'credentials-not-sent': {
    en: 'The credentials for {{site}} are not sent to {{origin}}, where the crawl goes. Add them for that site too.',
    cli: 'The credentials for {{site}} are not sent to {{origin}}, where the crawl goes. Give them with --credentials-for {{origin}} too.',
    ko: '{{site}}의 인증 정보는 수집이 실제로 접속하는 {{origin}}에는 전송되지 않습니다. 그 사이트의 인증 정보도 추가하세요.',
  },
} satisfies Record<string, Phrase>;
