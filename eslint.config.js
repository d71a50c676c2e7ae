import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const folders = (...names) => ({
  regex: `^(\\.\\./)+(main/)?(${names.join('|')})/`,
  message: 'This import runs against the directions in docs/architecture.md.',
});
const doors = ['desktop', 'http', 'cli', 'renderer'];
const electron = { regex: '^electron$', message: 'Only main/desktop may use Electron.' };
const node = { regex: '^node:', message: 'This code also runs in the browser.' };
const sql = { regex: '^(@photostructure/sqlite|pg)$', message: 'No SQL stands outside main/store.' };
const storeInternals = { regex: '/store/(sqlite|postgres)/', message: 'Use the Store interface.' };

const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

export default defineConfig(
  { ignores: ['dist', 'release', 'coverage'] },
  js.configs.recommended,
  typescript.configs.strict,
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['{main,shared,renderer}/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  { files: ['{test,bench}/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  forbid(['shared/**'], folders('main', 'renderer'), node, electron, sql),
  forbid(['renderer/**'], folders('main'), node, electron, sql),
  forbid(['main/**'], folders(...doors), electron, sql, storeInternals),
  forbid(['main/{crawl,search,export,demo}/**'], folders(...doors, 'service', 'demo'), electron, sql, storeInternals),
  forbid(['main/store/**'], folders(...doors, 'service', 'demo'), electron),
  forbid(['main/{cli,http}/**'], folders('renderer', 'store', 'crawl', 'search'), electron, sql),
  forbid(['main/desktop/**'], folders('renderer', 'store', 'crawl', 'search'), sql),
);
