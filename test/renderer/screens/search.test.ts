import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitAtMarks } from '../../../renderer/screens/search/marks.ts';

test('a text is split at its marks', () => {
  expect(splitAtMarks('a red fox', [[2, 5]])).toEqual([
    { text: 'a ', marked: false },
    { text: 'red', marked: true },
    { text: ' fox', marked: false },
  ]);
});

test('the pieces join up to the text, whatever the marks', () => {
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
