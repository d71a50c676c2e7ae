// HWPX, the XML form of HWP (OWPML, KS X 6101), and HWPML, the single XML file that came before it.
import { addressInCommand } from './hwp.ts';
import { readMarkup, readMetadata, type Markup } from './markup.ts';
import type { DocumentText } from './text.ts';
import { damaged, encrypted, unsupported } from './unread.ts';
import { elementsOf } from './xml.ts';
import type { Zip } from './zip.ts';

const SPACE = { reads: ' ' };
const PACKAGE = 'Contents/content.hpf';
const MANIFEST = 'META-INF/manifest.xml';
const TEXT_PART = /^Contents\/(section|masterpage)(\d+)\.xml$/i;

const markupFor = (text: DocumentText): Markup => ({
  roles: {
    p: 'paragraph',
    t: 'text',
    mainText: 'text',
    tab: SPACE,
    lineBreak: SPACE,
    nbSpace: SPACE,
    fwSpace: SPACE,
    tbl: SPACE,
    hyphen: { reads: '-' },
    // What older programs show in place of the `case` before it.
    default: 'skipped',
  },
  visit(name, attributes) {
    if (name === 'textart') text.addParagraph(attributes.text ?? '');
  },
});

function readLinks(section: Buffer, text: DocumentText): void {
  if (!section.includes('HYPERLINK')) return;
  for (const { attributes, text: command } of elementsOf(section, 'stringParam')) {
    if (attributes.name === 'Command') text.addLink(addressInCommand(command));
  }
}

/** Sections by their numbers, and then the master pages. */
function textPartsOf({ names }: Zip): string[] {
  const parts = names.flatMap((name) => {
    const [, kind, number] = TEXT_PART.exec(name) ?? [];
    return kind ? [{ name, isMaster: Number(kind.toLowerCase() !== 'section'), number: Number(number) }] : [];
  });
  return parts.sort((one, other) => one.isMaster - other.isMaster || one.number - other.number).map(({ name }) => name);
}

/** Both are encrypted alike, but anyone may open the distribution form, so nobody should look for its password. */
async function refuseEncrypted(zip: Zip): Promise<void> {
  if (!zip.has(MANIFEST) || !(await zip.read(MANIFEST)).includes('encryption-data')) return;
  const isDistributed = zip.has(PACKAGE) && /\bdistribution=["'](?:1|true)/.test((await zip.read(PACKAGE)).toString());
  throw isDistributed ? unsupported('HWPX for distribution') : encrypted();
}

export async function read(zip: Zip, text: DocumentText): Promise<void> {
  await refuseEncrypted(zip);
  const parts = textPartsOf(zip);
  if (parts.length === 0) throw damaged('it has no section');
  for (const name of parts) {
    if (text.isFull) break;
    const section = await zip.read(name);
    readMarkup(section, markupFor(text), text);
    readLinks(section, text);
  }
  if (zip.has(PACKAGE)) text.metadata = readMetadata(await zip.read(PACKAGE));
  text.dropTitleUnlessInText();
}

export function readHwpml(bytes: Buffer, text: DocumentText): void {
  const spaces = { TAB: SPACE, LINEBREAK: SPACE, NBSPACE: SPACE, FWSPACE: SPACE, TABLE: SPACE };
  readMarkup(bytes, { roles: { P: 'paragraph', CHAR: 'text', HYPEN: { reads: '-' }, ...spaces } }, text);
}
