import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { numberPlaceholders } from '../../main/store/postgres/dialect.ts';
import { Connection } from '../../main/store/sqlite/connection.ts';
import { packageFile } from '../../main/util/package-files.ts';

test.each([
  ['SELECT ?, ?', 'SELECT $1, $2'],
  ['SELECT ?2, ?1, ?, ?1::text', 'SELECT $2, $1, $3, $1::text'],
  ["SELECT 'why?', 'it''s ?1', ?", "SELECT 'why?', 'it''s ?1', $1"],
  ['SELECT ? AS "why?"', 'SELECT $1 AS "why?"'],
  ["SELECT ? -- isn't it?\n, ?", "SELECT $1 -- isn't it?\n, $2"],
  ["SELECT 'x AS fooBar', 'json_object('", "SELECT 'x AS fooBar', 'json_object('"],
])('PostgreSQL gets %j as %j', (written, sent) => {
  expect(numberPlaceholders(written)).toBe(sent);
});

test("SQLite's rewriting of LIMIT leaves string literals alone", () => {
  const db = new Connection(':memory:');
  onTestFinished(() => db.close());

  expect(db.all("SELECT 'LIMIT ?' AS text FROM json_each('[1, 2]') LIMIT ?", 1)).toEqual([{ text: 'LIMIT ?' }]);
});

test('every alias with capitals is quoted, or PostgreSQL would return it in lower case', () => {
  const folder = packageFile('main', 'store');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));

  const unquoted = files.flatMap((file) => readFileSync(join(folder, file), 'utf8').match(/ AS [a-z]+[A-Z]\w*/g) ?? []);

  expect(files).not.toEqual([]);
  expect(unquoted).toEqual([]);
});
