// Reads stored URLs in bulk, for rules to be tried on them.
import type { Paged } from '../../model/paging.ts';
import type { BriefUrl, ScannedUrl } from '../../model/records.ts';
import type { StoreViews } from '../interfaces/store.ts';
import { AMONG } from './fragments.ts';
import type { Queries, SqlValue } from './queries.ts';
import { SUM_OF_URLS, Tally } from './tallies.ts';

const IDS_PER_SCAN = 2000;
const MAX_PATTERN_CHARS = 1000;
const MAX_SMALL_HOSTS = 1000;
const MAX_SMALL_HOST_URLS = 10_000;

/** A rule may match another spelling, so a URL that has one (escapes, punycode, an href) is never ruled out here. */
const MAY_CONTAIN = `key LIKE ?1 OR href IS NOT NULL OR key LIKE '%!%%' ESCAPE '!' OR key LIKE '%xn--%'`;

/** For `LIKE`, which is quicker than `instr`. A space may be a `+` in the key, so it stands for any character too. */
const likePattern = (text: string): string => `%${text.slice(0, MAX_PATTERN_CHARS).replace(/[%\\ \p{Cs}]/gu, '_')}%`;

const BRIEF_COLUMNS = ['key', 'href', 'state', 'blocked_by', 'revisit'];
const ALL_COLUMNS = [...BRIEF_COLUMNS, 'id', 'reason', 'depth', 'role', 'detection_id', 'revisit_reason'];

type Columns = Record<string, unknown[]>;

/** A JSON array for each column is several times quicker to hand over than thousands of rows, or of JSON objects. */
async function readColumns(db: Queries, names: string[], where: string, values: SqlValue[]): Promise<Columns> {
  const arrays = names.map((name) => `${db.dialect.jsonArrayAgg}(${name}) AS "${name}"`);
  const found = await db.get<Record<string, string | null>>(
    `SELECT ${arrays.join(', ')} FROM urls WHERE ${where}`,
    ...values,
  );
  return Object.fromEntries(names.map((name) => [name, JSON.parse(found?.[name] ?? '[]') as unknown[]]));
}

function toBrief({ key: keys = [], href, state, blocked_by, revisit }: Columns): BriefUrl[] {
  return keys.map(
    (key, row) =>
      ({
        key,
        href: href?.[row] ?? key,
        state: state?.[row],
        blockedBy: blocked_by?.[row],
        revisit: revisit?.[row],
      }) as BriefUrl,
  );
}

function toScanned(columns: Columns): ScannedUrl[] {
  const { id, reason, depth, role, detection_id, revisit_reason } = columns;
  return toBrief(columns).map(
    ({ key, href, state, blockedBy, revisit }, row) =>
      ({
        key,
        href,
        state,
        blockedBy,
        revisit,
        id: id?.[row],
        reason: reason?.[row],
        depth: depth?.[row],
        role: role?.[row],
        detection: detection_id?.[row],
        revisitReason: revisit_reason?.[row],
      }) as ScannedUrl,
  );
}

export function urlScans(db: Queries): Pick<StoreViews, 'scan' | 'scanBriefly' | 'urlsOfSmallHosts'> {
  async function page<Row>(rows: Row[], end: number): Promise<Paged<Row>> {
    return { rows, next: (await db.get('SELECT 1 FROM urls WHERE id > ? LIMIT 1', end)) ? end : null };
  }

  return {
    async scan(states, after) {
      const end = after + IDS_PER_SCAN;
      const where = 'id > ?2 AND id <= ?3 AND (instr(?1, state) > 0 OR instr(?1, revisit) > 0 OR ?1 IS NULL)';
      return page(toScanned(await readColumns(db, ALL_COLUMNS, where, [states && states.join(), after, end])), end);
    },

    async scanBriefly(after, containing = '') {
      const end = after + IDS_PER_SCAN;
      const where = `id > ?2 AND id <= ?3 AND (${MAY_CONTAIN})`;
      return page(toBrief(await readColumns(db, BRIEF_COLUMNS, where, [likePattern(containing), after, end])), end);
    },

    async urlsOfSmallHosts(name, containing) {
      const hosts = await db.all<{ id: number }>(
        `SELECT id FROM hosts WHERE instr(name, ?) > 0 LIMIT ${MAX_SMALL_HOSTS + 1}`,
        name,
      );
      if (hosts.length > MAX_SMALL_HOSTS) return null;
      const ids = JSON.stringify(hosts.map(({ id }) => id));
      const size = await db.get<{ n: number | null }>(
        `SELECT ${SUM_OF_URLS} AS n FROM tallies WHERE kind = ${Tally.host} AND owner ${AMONG}`,
        ids,
      );
      if ((size?.n ?? 0) > MAX_SMALL_HOST_URLS) return null;
      const where = `(${MAY_CONTAIN}) AND pattern_id IN (SELECT id FROM patterns WHERE host_id ${AMONG})`;
      const urls = toScanned(await readColumns(db, ALL_COLUMNS, where, [likePattern(containing), ids]));
      return urls.sort((one, other) => one.id - other.id);
    },
  };
}
