import type { Phrase } from './phrases.ts';

/** What is wrong with a file that a person has edited. Each is the `cause` of a `file-damaged`, and fills its brackets. */
export const fileFaults = {
  'not-utf-8': {
    en: 'line {{line}} is not UTF-8; save the file with the encoding UTF-8',
    ko: '{{line}}번째 줄이 UTF-8이 아닙니다. 인코딩을 UTF-8로 하여 저장하세요',
  },
  'not-json': {
    en: 'it is not valid JSON; look for a missing quote or bracket, or a comma too many',
    ko: '올바른 JSON이 아닙니다. 빠진 따옴표나 괄호, 남는 쉼표가 있는지 확인하세요',
  },
  'not-json-at': { en: 'line {{line}} is not valid JSON', ko: '{{line}}번째 줄이 올바른 JSON이 아닙니다' },
  'unknown-key': { en: 'it has the unknown key "{{key}}"', ko: '알 수 없는 키 "{{key}}"' },
  'misspelt-key': {
    en: 'it has the unknown key "{{key}}", perhaps for "{{meant}}"',
    ko: '알 수 없는 키 "{{key}}". "{{meant}}"의 오타일 수 있습니다',
  },
  'missing-key': { en: 'the key "{{key}}" is missing', ko: '"{{key}}" 키가 없습니다' },
  'repeated-key': {
    en: 'the key "{{key}}" is there twice, the second time on line {{line}}',
    ko: '"{{key}}" 키가 {{line}}번째 줄에 한 번 더 나옵니다',
  },
} satisfies Record<string, Phrase>;
