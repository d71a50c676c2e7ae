// ODT, ODS, ODP and ODG. See OASIS OpenDocument 1.3.
import { readMarkup, readMetadata, type Markup } from './markup.ts';
import type { DocumentText } from './text.ts';
import { encrypted } from './unread.ts';
import { prefixed } from './xml.ts';
import type { Zip } from './zip.ts';

const MANIFEST = 'META-INF/manifest.xml';
const SPACE = { reads: ' ' };
/** Deleted text, a note's number, a comment's author and time, readings, pictures, and what a printed page fills in. */
const SKIPPED = `tracked-changes note-citation dc:creator dc:date creator-initials sender-initials date-string ruby-text
  binary-data svg:title svg:desc page-number page-count sheet-name content-validations`.split(/\s+/);

const ROLES: Markup['roles'] = {
  ...Object.fromEntries(SKIPPED.map((name) => [name, 'skipped'])),
  p: 'paragraph',
  h: 'paragraph',
  'header-decl': 'paragraph',
  'footer-decl': 'paragraph',
  s: SPACE,
  tab: SPACE,
  'line-break': SPACE,
};

/** A cell holds its value as it is shown, so no number needs formatting. */
const SHEET_ROLES: Markup['roles'] = { ...ROLES, 'table-row': 'row', 'table-cell': 'cell' };

function markupFor(text: DocumentText, isSpreadsheet: boolean): Markup {
  return {
    roles: isSpreadsheet ? SHEET_ROLES : ROLES,
    hasBareText: true,
    visit(name, attributes, paragraph) {
      if (name === 'a') text.addLink(prefixed(attributes, 'href'));
      else if (name === 'table' && isSpreadsheet) text.addParagraph(prefixed(attributes, 'name') ?? '', 2);
      else if (name === 'h' && paragraph)
        paragraph.heading = Math.min(Number(prefixed(attributes, 'outline-level')) || 1, 6);
    },
  };
}

export async function read(zip: Zip, text: DocumentText, kind: 'text' | 'spreadsheet' | 'slides'): Promise<void> {
  if (zip.has(MANIFEST) && (await zip.read(MANIFEST)).includes('encryption-data')) throw encrypted();
  const charts = zip.names.filter((name) => name.endsWith('/content.xml'));
  // Headers and footers are among the styles. In a presentation those hold only prompts such as "Click to edit".
  const styles = kind !== 'slides' && zip.has('styles.xml') ? ['styles.xml'] : [];
  for (const name of ['content.xml', ...charts, ...styles]) {
    if (!text.isFull)
      readMarkup(await zip.read(name), markupFor(text, kind === 'spreadsheet' && name === 'content.xml'), text);
  }
  if (zip.has('meta.xml')) text.metadata = readMetadata(await zip.read('meta.xml'));
}
