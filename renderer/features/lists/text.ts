import { defineText } from '../../text/translate.ts';

export const t = defineText('list', {
  chooseFile: { en: 'From a file…', ko: '파일에서…' },
  typed: { en: 'the list', ko: '목록' },
  typedTitle: { en: 'As typed', ko: '입력한 내용' },
  entries: { en: ['{{count}} entry', '{{count}} entries'], ko: '{{count}}개 항목' },
  dropFile: { en: 'Leave out {{name}}', ko: '{{name}} 빼기' },
  column: { en: 'Column', ko: '열' },
  chooseColumn: { en: 'Choose…', ko: '선택…' },
  wholeLines: { en: 'Whole lines', ko: '줄 전체' },
  encoding: { en: 'Encoding', ko: '인코딩' },
  firstEntries: { en: 'The first entries', ko: '처음 몇 항목' },
  leftOut: {
    en: ['{{count}} line is left out', '{{count}} lines are left out'],
    ko: '{{count}}줄은 제외됩니다',
  },
  line: { en: 'Line {{line}}', ko: '{{line}}번째 줄' },
  reading: { en: 'Reading {{name}}…', ko: '{{name}} 읽는 중…' },
  needsColumn: { en: 'Choose the column to read in {{name}}.', ko: '{{name}}에서 읽을 열을 고르세요.' },
  nothingRead: {
    en: 'Nothing was read from {{name}}. Change how it is read, or leave it out.',
    ko: '{{name}}에서 읽은 항목이 없습니다. 읽는 방법을 바꾸거나 파일을 빼세요.',
  },
});
