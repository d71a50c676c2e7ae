import type { DocumentText } from './text.ts';

/** In the list header that begins a cell, after its count of paragraphs and its flags. */
const COLUMN_OFFSET = 8;
const ROW_OFFSET = 10;

/** Gathers the cells of a table in an HWP file into rows. A table within a cell is that cell's text. */
export class HwpTable {
  private readonly cells: string[] = [];
  private row = 0;

  /** `level` is that of the table's record, which its cells' headers share. A record of a lower level ends it. */
  constructor(
    readonly level: number,
    private readonly text: DocumentText,
  ) {}

  beginCell(header: Buffer): void {
    if (header.length >= ROW_OFFSET + 2) {
      if (header.readUInt16LE(ROW_OFFSET) !== this.row) this.endRow();
      this.row = header.readUInt16LE(ROW_OFFSET);
      this.text.fillTo(this.cells, header.readUInt16LE(COLUMN_OFFSET));
    }
    this.cells.push('');
  }

  addParagraph(paragraph: string): void {
    this.cells.push(`${this.cells.pop() ?? ''}\n${paragraph}`);
  }

  endRow(): void {
    this.text.addRow(this.cells.splice(0));
  }
}
