import { dropOldFetchesStatement } from '../../sql/change-statements.ts';
import type { Sql } from '../database.ts';
import { DROP_UNUSED_BODIES, SCAN_WHOLE_TABLES } from './eraser.ts';

/** No other writer may be at work, or it might take up a body that is being dropped. */
export async function dropOldVersions(sql: Sql, keep: number): Promise<void> {
  await sql.exec(SCAN_WHOLE_TABLES);
  if ((await sql.run(...dropOldFetchesStatement(keep))) > 0) await sql.exec(DROP_UNUSED_BODIES);
}
