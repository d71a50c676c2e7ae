import type { Markup } from './markup.ts';
import { OFFICE_ROLES, OfficePackage } from './office.ts';
import type { DocumentText } from './text.ts';
import { elementsOf, prefixed } from './xml.ts';
import type { Zip } from './zip.ts';

const OTHER_STORIES = ['footnotes', 'endnotes', 'header', 'footer', 'comments'];
/** A built-in style has its English name in every language, while its id may be just `1`. */
const HEADING_STYLE = /^(?:heading ?([1-6])|title)$/i;

/** By style id. */
async function headingLevels(file: OfficePackage, main: string): Promise<Map<string, number>> {
  const levels = new Map<string, number>();
  const styles = (await file.relationshipsOf(main)).find(({ type }) => type === 'styles');
  if (!styles || !file.zip.has(styles.target)) return levels;
  let id = '';
  for (const { name, attributes } of elementsOf(await file.zip.read(styles.target), 'style', 'name')) {
    if (name === 'style') id = prefixed(attributes, 'styleId') ?? '';
    const heading = HEADING_STYLE.exec(prefixed(attributes, 'val') ?? '');
    if (heading) levels.set(id, Number(heading[1] ?? 1));
  }
  return levels;
}

export async function read(zip: Zip, text: DocumentText): Promise<void> {
  const file = new OfficePackage(zip, text);
  const main = await file.open('word/document.xml');
  const levels = await headingLevels(file, main);
  const markup: Markup = {
    roles: { ...OFFICE_ROLES, tabs: 'skipped', pPrChange: 'skipped' },
    visit(name, attributes, paragraph) {
      if (name === 'pStyle' && paragraph) paragraph.heading = levels.get(prefixed(attributes, 'val') ?? '') ?? 0;
    },
  };
  await file.read(main, markup, OTHER_STORIES);
}
