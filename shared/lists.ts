import { z } from 'zod';
import { Problem } from './problem.ts';

/** How to read a list, where the operator overrules what was found. */
export const ListOptions = z.object({
  /** A heading, or a number from 1. With 0, whole lines are read. */
  column: z.union([z.int().min(0), z.string()]).optional(),
  /** A label of the Encoding Standard, or `cp949`. A byte order mark wins over it. */
  encoding: z.string().optional(),
});
export type ListOptions = z.infer<typeof ListOptions>;

/** Typed or pasted text, or a file's bytes. `name` is for messages. */
export const ListSource = ListOptions.extend({
  text: z.string().optional(),
  base64: z.string().optional(),
  name: z.string().default('the list'),
});

export const LeftOutReason = z.enum(['empty-cell', 'own-name', 'repeat', 'heading', 'total', 'comment']);
export type LeftOutReason = z.infer<typeof LeftOutReason>;

/** A root list or blacklist as it was read. */
export const ParsedList = z.object({
  entries: z.array(z.object({ text: z.string(), note: z.string(), line: z.number() })),
  /** One for each invalid line, or a single one if the column cannot be told. */
  problems: z.array(Problem),
  /** Where the list could be read in another way too. */
  warnings: z.array(Problem),
  /** The first of the lines that are neither blank nor invalid, and gave no entry. */
  leftOut: z.array(z.object({ line: z.number(), text: z.string(), reason: LeftOutReason })),
  leftOutTotal: z.number(),
  /** Null for text, which has none. */
  encoding: z.string().nullable(),
  /** Each column's heading, or else its first cell. Empty if the lines cannot be split. */
  columns: z.array(z.string()),
  /** The column that was read, from 1. It is 0 for whole lines, and null if it cannot be told. */
  column: z.number().nullable(),
});
export type ParsedList = z.infer<typeof ParsedList>;

/** A column as messages name it: `2 (Website URL)`. */
export function nameColumn(columns: string[], column: number): string {
  const label = columns[column - 1];
  return label ? `${column} (${label})` : String(column);
}

/** The Encoding Standard's `euc-kr` includes CP949, which is the name that Korean users know from Excel. */
export function nameEncoding(encoding: string): string {
  return encoding === 'euc-kr' ? 'EUC-KR (CP949)' : encoding.toUpperCase().replace('WINDOWS', 'Windows');
}
