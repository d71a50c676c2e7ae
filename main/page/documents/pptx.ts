import type { Markup } from './markup.ts';
import { OFFICE_ROLES, OfficePackage } from './office.ts';
import type { DocumentText } from './text.ts';
import { damaged } from './unread.ts';
import { elementsOf, prefixed } from './xml.ts';
import type { Zip } from './zip.ts';

function slideMarkup(): Markup {
  let isTitle = false;
  return {
    roles: OFFICE_ROLES,
    visit(name, { type }, paragraph) {
      if (name === 'cNvPr') isTitle = false;
      else if (name === 'ph') isTitle = type === 'title' || type === 'ctrTitle';
      else if (name === 'p' && paragraph && isTitle) paragraph.heading = 2;
    },
  };
}

/** Slides in the order shown, each followed by its speaker's notes. Masters hold only prompts such as "Click to edit". */
export async function read(zip: Zip, text: DocumentText): Promise<void> {
  const file = new OfficePackage(zip, text);
  const main = await file.open('ppt/presentation.xml');
  const parts = new Map((await file.relationshipsOf(main)).map(({ id, target }) => [id, target]));
  for (const { attributes } of elementsOf(await zip.read(main), 'sldId')) {
    const slide = parts.get(prefixed(attributes, 'id') ?? '');
    if (slide === undefined) throw damaged('a slide is missing');
    await file.read(slide, slideMarkup(), ['notesSlide']);
  }
}
