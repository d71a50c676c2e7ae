import { readdirSync } from 'node:fs';
import i18next from 'i18next';
import { afterEach, expect, test } from 'vitest';
import { formatBytes, formatClock, formatRoughly, languageName } from '../../../renderer/text/format.ts';
import { defineText, setLanguage } from '../../../renderer/text/translate.ts';

afterEach(() => setLanguage('en'));

const t = defineText('test', {
  found: { en: ['{{count}} page in {{where}}', '{{count}} pages in {{where}}'], ko: '{{where}}에서 {{count}}개' },
});

test('a message follows the count and the language', () => {
  expect(t('found', { count: 1, where: 'docs' })).toBe('1 page in docs');
  expect(t('found', { count: 12_345, where: 'docs' })).toBe('12,345 pages in docs');
  setLanguage('ko');
  expect(t('found', { count: 1, where: 'docs' })).toBe('docs에서 1개');
});

test.each(['{{count}}', '$t(found)', "$& $' $1", '<b>&amp;</b>'])('the value %s stays as it is', (where) => {
  expect(t('found', { count: 2, where })).toBe(`2 pages in ${where}`);
});

test('every Korean message names the same values as the English one', async () => {
  const renderer = new URL('../../../renderer/', import.meta.url);
  const files = readdirSync(renderer, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /(text|common)\.ts$/.test(file),
  );
  for (const file of files) await import(new URL(file, renderer).href);
  const values = (message: string) => [...new Set(message.match(/\{\{\w+\}\}/g))].sort();

  const english = Object.entries(i18next.getDataByLanguage('en')!);
  expect(english.length).toBeGreaterThan(files.length);
  for (const [namespace, messages] of english) {
    for (const [key, message] of Object.entries(messages).filter(([key]) => !key.endsWith('_one'))) {
      const korean = i18next.getResourceBundle('ko', namespace)[key.replace(/_other$/, '')];
      expect(values(korean), `${namespace}: ${key}`).toEqual(values(message));
    }
  }
});

test('figures are written as a person would write them', () => {
  expect([0, 1023, 1536, 16 * 2 ** 20].map(formatBytes)).toEqual(['0 B', '1,023 B', '1.5 KiB', '16.0 MiB']);
  expect([0, 134.9, 3734, 90_000].map(formatClock)).toEqual(['00:00', '02:14', '1:02:14', '25:00:00']);
  expect([1, 47, 600, 30_000, 900_000].map(formatRoughly)).toEqual(['5 s', '45 s', '10 min', '8 h', '10 days']);
  expect(['ko', '<b>'].map(languageName)).toEqual(['Korean', '<b>']);
});
