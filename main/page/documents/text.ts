import { toDate } from '../dates.ts';
import { MAX_TEXT_CHARS } from '../limits.ts';
import { LinkList } from '../links.ts';
import type { Cut, ParsedPage } from '../page.ts';
import { pageOfText, titleIn } from '../text-page.ts';
import { PLAIN_RUN, RunList, toField, toLanguage } from '../text.ts';

/** As the file has it. */
export type Metadata = Partial<
  Record<'title' | 'description' | 'keywords' | 'language' | 'created' | 'modified', string>
>;

/** What programs write where the author gave no title. */
const NO_TITLE =
  /^(?:untitled|unknown|제목 ?없음|powerpoint (?:presentation|프레젠테이션)|word document|(?:slide|슬라이드) 1)$|\.(?:docx?|pptx?|xlsx?|hwpx?)$/i;
const CELL_SEPARATOR = ' | ';
/** Empty cells are not filled in past this column, so that a few bytes cannot ask for a vast table. */
export const MAX_FILLED_COLUMNS = 64;

/** Gathers a document's paragraphs, links and metadata, within the limits of a page. */
export class DocumentText {
  metadata: Metadata = {};
  cut: Cut = {};
  private readonly runs = new RunList();
  private readonly links: LinkList;
  private firstLine: string | undefined;

  constructor(
    readonly url: string,
    readonly keepsCells = false,
  ) {
    this.links = new LinkList(url);
  }

  /** True once some text has been dropped, so that a reader which stops here leaves a page that says so. */
  get isFull(): boolean {
    return this.runs.cut !== undefined;
  }

  addParagraph(text: string, heading = 0): void {
    // A break that the author made is no wrap in the middle of a word.
    const run = this.runs.add(text.replaceAll('\n', ' ').trim(), heading ? { ...PLAIN_RUN, heading } : PLAIN_RUN);
    if (run && this.firstLine === undefined && /\p{L}/u.test(run.text)) this.firstLine = run.text;
    this.runs.endBlock();
  }

  /** A spreadsheet's row is one block, so that a snippet shows a value beside its label. */
  addRow(cells: string[]): void {
    let row = '';
    for (const cell of cells) {
      // Thousands of cells may share one long string.
      if (row.length > MAX_TEXT_CHARS) break;
      const value = cell.trim();
      if (value) row += row ? CELL_SEPARATOR + value : value;
    }
    const at = this.runs.runs.length;
    if (row) this.addParagraph(row);
    const run = this.runs.runs[at];
    if (run && this.keepsCells && !this.isFull)
      run.cells = cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1);
  }

  /** Spreadsheets store no empty cells. Where columns matter, this adds those before `column`, which counts from 0. */
  fillTo(row: string[], column: number): void {
    if (this.keepsCells) while (row.length < Math.min(column, MAX_FILLED_COLUMNS)) row.push('');
  }

  /** Only whole addresses count. A relative one names a file on the author's disk. */
  addLink(href: string | undefined, text = ''): void {
    if (href && /^https?:\/\//i.test(href)) this.links.add({ href, text, nofollow: false, chrome: false });
  }

  /** Adds a chapter, or a file of an archive. */
  addPage({ runs, links, cut }: ParsedPage): void {
    let text = '';
    runs.forEach((run, index) => {
      if (run.hidden !== 'concealed') text += run.text;
      if (runs[index + 1]?.block === run.block) return;
      this.addParagraph(text, run.heading);
      text = '';
    });
    for (const link of links) this.addLink(link.href, link.text);
    Object.assign(this.cut, cut);
  }

  /** HWP takes a title from the first line at the first save, and keeps it when the file is reused for another notice. */
  dropTitleUnlessInText(): void {
    const title = toField(this.metadata.title ?? '');
    if (!this.runs.runs.some(({ text }) => text.includes(title))) this.metadata.title = '';
  }

  /** `hasTitleLine`: a short first line is a title, as it is not in a spreadsheet. */
  toPage(hasTitleLine: boolean): ParsedPage {
    const { title = '', description = '', keywords = '', language, created = '', modified = '' } = this.metadata;
    const { runs } = this.runs;
    const given = NO_TITLE.test(toField(title)) ? '' : toField(title);
    const { firstLine = '' } = this;
    return {
      ...pageOfText(given || (hasTitleLine && titleIn(firstLine) ? toField(firstLine) : ''), runs),
      description: toField(description),
      keywords: toField(keywords),
      language: toLanguage(language),
      // The day of creation is often that of a template, years earlier.
      date: toDate(modified) ?? toDate(created),
      links: this.links.links,
      hasNoText: !runs.some((run) => /[\p{L}\p{N}]/u.test(run.text)),
      cut: { ...this.cut, ...this.links.cut, ...this.runs.cut },
    };
  }
}
