// A spreadsheet's values as Excel shows them, for XLSX and XLS.
import { format, isDateFormat, isValidFormat } from 'numfmt';

const DATE = 'yyyy-mm-dd';
const ACCOUNTING = ['#,##0;(#,##0)', '#,##0;(#,##0)', '#,##0.00;(#,##0.00)', '#,##0.00;(#,##0.00)'];
const from = (first: number, codes: string[]): [number, string][] => codes.map((code, at) => [first + at, code]);

/**
 * The formats that a file names only by number. Those that follow the reader's locale are given in ISO's order, or for
 * East Asia as Korean Excel has them.
 */
const BUILT_IN = new Map([
  ...from(1, ['0', '0.00', '#,##0', '#,##0.00', ...ACCOUNTING, '0%', '0.00%', '0.00E+00', '# ?/?', '# ??/??']),
  ...from(14, [DATE, 'd-mmm-yy', 'd-mmm', 'mmm-yy', 'h:mm AM/PM', 'h:mm:ss AM/PM', 'h:mm', 'h:mm:ss', `${DATE} h:mm`]),
  ...from(27, [DATE, 'mm-dd', 'mm-dd', DATE, 'yyyy"년" mm"월" dd"일"', 'h"시" mm"분"', 'h"시" mm"분" ss"초"']),
  ...from(34, [DATE, DATE, DATE, ...ACCOUNTING, '#,##0', '#,##0', '#,##0.00', '#,##0.00']),
  ...from(45, ['mm:ss', '[h]:mm:ss', 'mm:ss.0', '##0.0E+0']),
  ...from(50, [DATE, 'mm-dd', DATE, DATE, 'mm-dd', DATE, DATE, DATE, 'mm-dd']),
]);

/** Excel's own limit. */
const MAX_CODE_CHARS = 255;
const DAYS_FROM_1900_TO_1904 = 1462;
/** Windows' long date and time, which stand for whatever the reader's system has. */
const SYSTEM_LOCALE = /\[\$-(?:F[48]00|x-sys\w+)\]/i;

const MAX_KNOWN_VALUES = 20_000;
/** Signs that only align a number, as in `_-* #,##0_-`. */
const PADDING = /[_*]./g;
const AMOUNT = /^#,##0(?:;(?!\[[<=>])|$)/;
const THOUSANDS = /\B(?=(?:\d{3})+$)/g;

/** Excel keeps 15 digits, which hides the binary noise in 0.1 + 0.2. A long number is not put in E notation. */
const general = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

export class CellFormats {
  /** The workbook's own formats, by number. */
  readonly codes = new Map<number, string>();
  /** The format's number for each cell style. */
  readonly styles: number[] = [];
  countsFrom1904 = false;
  private readonly formatters = new Map<number, (value: number) => string>();

  show(value: number, style: number): string {
    if (!Number.isFinite(value)) return '';
    const id = this.styles[style] ?? 0;
    let formatter = this.formatters.get(id);
    if (!formatter) this.formatters.set(id, (formatter = this.formatterOf(id)));
    return formatter(value);
  }

  private formatterOf(id: number): (value: number) => string {
    const code = (this.codes.get(id) ?? BUILT_IN.get(id))?.replace(SYSTEM_LOCALE, '');
    if (!code || code.length > MAX_CODE_CHARS || /^(?:general|@)$/i.test(code) || !isValidFormat(code)) return general;
    // An elapsed time, as in [h]:mm, counts from no day.
    const shift = this.countsFrom1904 && isDateFormat(code) && !/\[[hms]+\]/i.test(code) ? DAYS_FROM_1900_TO_1904 : 0;
    const isAmount = AMOUNT.test(code.replace(PADDING, ''));
    const known = new Map<number, string>();
    // numfmt would take a third of the time for a large sheet. Most cells are amounts, or repeat a day or a rate.
    return (value) => {
      if (isAmount && value > 0 && Number.isSafeInteger(value)) return String(value).replace(THOUSANDS, ',');
      const shown = known.get(value) ?? format(code, value + shift, { throws: false, nbsp: false });
      if (known.size < MAX_KNOWN_VALUES) known.set(value, shown);
      return shown;
    };
  }
}

/** A printed header or footer without its codes for fonts, colours and page numbers: `&C&"Arial"&12Report`. */
export function headerText(codes: string): string {
  return codes.replace(/&(?:"[^"]{0,200}"|K[\dA-F+-]{6}|\d+|[^])/g, (code) =>
    code === '&&' ? '&' : /^&[LCR]/.test(code) ? ' ' : '',
  );
}
