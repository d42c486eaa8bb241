import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
  { files: ['web/static/**'], languageOptions: { globals: globals.serviceworker } },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
  { files: ['tests/browser/**', 'tests/bench/web-load.js'], languageOptions: { globals: globals.browser } },
];
