import { expect, test } from 'vitest';
import { blocksOfLines, type Line } from '../../../main/page/content/pdf-blocks.ts';
import { toMarkdown } from '../../../main/page/markdown/write.ts';
import { pdfOf } from '../tasks.ts';
import { convert } from './reading.ts';

const SENTENCE = 'Otters live by rivers and eat fish, which they catch at dusk.';
const line = (y: number, text: string, more: Partial<Line> = {}): Line => ({
  ...{ text, y, x: 72, size: 10, pitch: null },
  ...more,
});
const markdownOf = (...pages: Line[][]) => toMarkdown(blocksOfLines(pages), () => null);

test('larger type is a heading, and a broken word is whole', async () => {
  const file = pdfOf([
    [740, 'Otters', 24],
    [710, 'Food', 16],
    [694, SENTENCE],
    [680, 'An inter-'],
    [666, 'national treaty.'],
  ]);

  const { markdown } = await convert(file, { type: 'application/pdf' });

  expect(markdown).toBe(`# Otters\n\n## Food\n\n${SENTENCE} An international treaty.`);
});

test('bullets are a list, and lines of fixed pitch are code with its indentation', () => {
  const markdown = markdownOf([
    line(700, SENTENCE),
    line(688, 'if hungry:', { pitch: 6 }),
    line(676, 'eat()', { pitch: 6, x: 96 }),
    line(650, '• Trout, where'),
    line(638, 'it lives', { x: 80 }),
    line(626, '• Eel'),
  ]);

  expect(markdown).toBe(`${SENTENCE}\n\n\`\`\`\nif hungry:\n    eat()\n\`\`\`\n\n- Trout, where it lives\n- Eel`);
});

test('a typescript is not code', () => {
  expect(markdownOf([line(700, SENTENCE, { pitch: 6 })])).toBe(SENTENCE);
});

test('running heads and page numbers go, and rows at the edge of a page stay', () => {
  const pages = [1, 2, 3].map((n) => [line(760, 'Otter report'), line(700, SENTENCE), line(40, `Page ${n} of 3`)]);
  const rows = [1, 2, 3].map((n) => [line(760, `Item ${n * 40}`), line(700, SENTENCE)]);

  expect(markdownOf(...pages)).toBe([SENTENCE, SENTENCE, SENTENCE].join('\n\n'));
  expect(markdownOf(...rows).match(/Item \d+/g)).toEqual(['Item 40', 'Item 80', 'Item 120']);
});
