import fc from 'fast-check';

const SYNTAX = ['"', '“', '”', '-', '*', ' OR ', ' AND ', ' NOT ', '(', ')', '\\', '^', '~', '=', '%', '[', '$', '\0'];
const FIELDS = ['site:', 'title:', 'inurl:', 'lang:', 'after:', 'before:', 'is:', 'gone', '2020-13-45', 'site.test'];
const JOINERS = [' ', ' ', ' ', '.', '_', '__', '::', ':', "'", '’s', '++', '#', '\n', ',', '‐'];
const WORDS = [
  'moon',
  'Tides',
  'the',
  'os',
  'readFile',
  '400',
  'C',
  'café',
  'ß',
  'İ',
  'ﬁ',
  '１',
  '로봇',
  '은',
  '東京',
  'ロボ',
  '𠮷',
  '😀',
];
const ODD = ['\ud800', '\udc00', '\u0301', '\u200b', '\u202e', 'constructor', '__proto__'];

/** Whatever can be typed or pasted, with the query language's own signs overrepresented. */
export const typedText = fc
  .array(
    fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(...WORDS) },
      { weight: 3, arbitrary: fc.constantFrom(...JOINERS) },
      { weight: 3, arbitrary: fc.constantFrom(...SYNTAX, ...FIELDS, ...ODD) },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 4 }) },
      { weight: 1, arbitrary: fc.string({ maxLength: 4 }) },
    ),
    { maxLength: 16, size: 'max' },
  )
  .map((pieces) => pieces.join(''));
