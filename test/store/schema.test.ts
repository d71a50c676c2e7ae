import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { migrations as postgresMigrations, SCHEMA } from '../../main/store/postgres/schema.ts';
import { IN_FRONTIER } from '../../main/store/sql/fragments.ts';
import { migrations } from '../../main/store/sqlite/schema.ts';

const digest = (sql: string) => createHash('sha256').update(sql).digest('hex');

// The digests are of the SQL that the release ran. If one differs, undo the change and add a step instead.
test('released SQLite migration steps keep their text', () => {
  const released = ['68c070e5840c11cbd7521b1ff6f0e6a5899b7d69e082e42d0ab089feadb77e55'];

  expect(migrations.slice(0, released.length).map(digest)).toEqual(released);
});

test('the released PostgreSQL schema keeps its text', () => {
  expect(digest(SCHEMA)).toBe('335fd50dac7e9d6fc55243f7e9d4b188e8cafe1a88a16c4666d97f5684e56808');
});

// After a change to such a condition, each claim would scan every URL until a new step rebuilt the index.
test('queries still spell their conditions as the partial indexes do', () => {
  expect(migrations.join()).toContain(`WHERE ${IN_FRONTIER};`);
  expect(postgresMigrations.join()).toContain(`WHERE ${IN_FRONTIER};`);
});
