import type { SqlValue } from '../../sql/queries.ts';
import type { Connection } from '../connection.ts';

/** Many small rows cross into JavaScript far quicker as one JSON text. */
export function jsonRows<Row>(db: Connection, row: string, rest: string, ...values: SqlValue[]): Row[] {
  const found = db.get<{ rows: string }>(`SELECT json_group_array(${row}) AS rows ${rest}`, ...values);
  return JSON.parse(found?.rows ?? '[]') as Row[];
}
