import js from '@eslint/js';
import path from 'node:path';
import globals from 'globals';
import { layers } from './scripts/lint/layers.js';

const LIBRARY = path.resolve('crates/runtime/js');

export default [
  // Snippets are data: they are wrong on purpose as often as not.
  {
    ignores: [
      '{.tools,dist,pkg,target,test-results}/',
      'tests/{conformance,deep,heavy,runaways,threads}/',
      '**/{lessons,puzzles,samples,fixtures}/',
      'tests/chromium/cases/',
    ],
  },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all', ignoreReadBeforeAssign: true }],
    },
  },
  {
    files: ['crates/runtime/js/**'],
    languageOptions: {
      sourceType: 'commonjs',
      globals: { binding: 'readonly', rules: 'readonly' },
    },
  },
  {
    files: ['crates/runtime/js/{language,web,node,browser}/**'],
    plugins: { hexloop: { rules: { layers } } },
    rules: { 'hexloop/layers': ['error', LIBRARY] },
  },
  { files: ['web/**'], ignores: ['web/offline/service-worker.js'], languageOptions: { globals: globals.browser } },
  { files: ['web/offline/service-worker.js'], languageOptions: { globals: globals.serviceworker } },
  { files: ['crates/wasm/worker/**'], languageOptions: { globals: globals.worker } },
  { files: ['crates/wasm/npm/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  {
    files: ['*.mjs', 'crates/wasm/npm/command.js', 'scripts/**', 'tests/**'],
    languageOptions: { globals: globals.node },
  },
  // These also hold functions that run in the page.
  { files: ['scripts/bench/**', 'tests/{chromium,e2e}/**'], languageOptions: { globals: globals.browser } },
];
