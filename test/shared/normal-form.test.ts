import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalForm } from '../../shared/normal-form.ts';

test('ordinary text gets the normal form of Unicode', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '\u0323', '\u0301', '\u1112', '\u1161', 'ｶ', 'ﾞ'),
    size: 'medium',
  });
  fc.assert(
    fc.property(text, fc.constantFrom('NFC', 'NFKC', 'NFKD'), (text, form) => {
      expect(normalForm(text, form)).toBe(text.normalize(form));
    }),
  );
});

test('an endless run of marks is sorted thirty at a time, and none is lost', () => {
  const sorted = '\u0323'.repeat(15) + '\u0301'.repeat(15);

  expect(normalForm('\u0301\u0323'.repeat(15 * 1000))).toBe(sorted.repeat(1000));
});
