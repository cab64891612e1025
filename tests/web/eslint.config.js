// ESLint's configuration for all JavaScript in the repository.
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';

export default defineConfig([
  globalIgnores(['build/']),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'no-implied-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        {
          property: 'innerHTML',
          message: 'Use textContent, so that input is never parsed as HTML.',
        },
      ],
    },
  },
  {
    files: ['samples/**', 'tests/**', 'src/apps/web/*.js'],
    languageOptions: { globals: globals.node },
  },
]);
