import { ESLint } from 'eslint';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { floorsRule } from '../../scripts/lint/floors.js';
import { scratchFolder } from '../support/folders.ts';

/** Lints a project whose files each import one type, and returns the messages. */
async function lint(imports: Record<string, string>) {
  const cwd = scratchFolder();
  for (const [file, target] of Object.entries(imports)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), target && `import type { Thing } from '${target}';`);
  }
  const overrideConfig = {
    files: ['**/*.ts'],
    languageOptions: { parser: typescript.parser },
    plugins: { own: { rules: { floors: floorsRule } } },
    rules: { 'own/floors': ['error', [['src/low'], ['src/high', 'src/other']]] },
  } as unknown as ESLint.Options['overrideConfig'];
  const results = await new ESLint({ cwd, overrideConfigFile: true, overrideConfig }).lintFiles('.');
  return results.flatMap(({ messages }) => messages.map(({ message }) => message));
}

test('imports may run downwards, and one way on a floor', async () => {
  expect(await lint({ 'src/high/a.ts': '../other/b.ts', 'src/other/b.ts': '../low/c.ts', 'src/low/c.ts': '' })).toEqual(
    [],
  );
});

test.each([
  ['a higher floor', { 'src/low/a.ts': '../high/b.ts' }, 'src/high/b.ts lies on a higher floor'],
  ['a folder without a floor', { 'src/new/a.ts': '' }, 'no folder that has a floor'],
  [
    'a circle of files',
    { 'src/low/a.ts': './b.ts', 'src/low/b.ts': './a.ts' },
    'src/low/a.ts → src/low/b.ts → src/low/a.ts',
  ],
  [
    'a circle of folders',
    { 'src/high/x/a.ts': '../../other/b.ts', 'src/other/c.ts': '../high/y/d.ts' },
    'src/high → src/other → src/high',
  ],
  [
    'a circle of a folder and its subfolder',
    { 'src/low/a.ts': './sub/b.ts', 'src/low/sub/c.ts': '../d.ts' },
    'src/low/* → src/low/sub/* → src/low/*',
  ],
])('%s is reported', async (_, imports, message) => {
  expect((await lint(imports))[0]).toContain(message);
});
