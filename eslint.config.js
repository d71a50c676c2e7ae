import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { floorsRule } from './scripts/lint/floors.js';

/** From the ground floor up. */
const floors = [
  ['shared'],
  ['main/util', 'main/url', 'main/model', 'main/launch'],
  ['main/page'],
  [
    'main/crawl',
    'main/search',
    'main/report',
    'main/export',
    'main/import',
    'main/table',
    'main/changes',
    'main/replay',
  ],
  ['main/store'],
  ['main/service', 'main/demo'],
  ['main/desktop', 'main/http', 'main/cli', 'main/mcp', 'renderer'],
];

const folders = (...names) => ({
  regex: `^(\\.\\./)+(main/)?(${names.join('|')})/`,
  message: 'The renderer imports only shared/, and the other front ends reach a crawl only through the service.',
});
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
    plugins: { crawldeck: { rules: { floors: floorsRule } } },
    rules: {
      'crawldeck/floors': ['error', floors],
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
  forbid(['shared/**'], node, electron, sql),
  forbid(['renderer/**'], folders('main'), node, electron, sql),
  forbid(['main/**'], electron, sql, storeInternals),
  forbid(['main/store/**'], electron),
  forbid(['main/{cli,http,mcp}/**'], folders('renderer', 'store', 'crawl', 'search'), electron, sql),
  forbid(['main/desktop/**'], folders('renderer', 'store', 'crawl', 'search'), sql),
);
