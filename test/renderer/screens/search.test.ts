import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitAtMarks } from '../../../renderer/screens/search/marks.ts';

test('marks cut a text where they say', () => {
  expect(splitAtMarks('a red fox', [[2, 5]])).toEqual([
    { text: 'a ', marked: false },
    { text: 'red', marked: true },
    { text: ' fox', marked: false },
  ]);
});

test('no marks, however they lie, lose or repeat text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.array(fc.tuple(fc.nat(20), fc.nat(20))), (text, marks) => {
      expect(
        splitAtMarks(text, marks)
          .map((piece) => piece.text)
          .join(''),
      ).toBe(text);
    }),
  );
});
