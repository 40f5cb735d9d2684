import js from '@eslint/js';
import globals from 'globals';

const parsesMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe', 'createContextualFragment'];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-var': 'error',
      'no-eval': 'error',
      'no-restricted-globals': ['error', { name: 'parseFloat', message: 'Money is parsed by lib/money.js.' }],
      'no-restricted-properties': [
        'error',
        ...parsesMarkup.map((property) => ({ property, message: 'Render with html``, which keeps text as text.' })),
        { object: 'Date', property: 'now', message: "Use lib/clock.js: the device's clock may be wrong." },
      ],
    },
  },
  // ESLint sees nothing above the folder that it runs in, so package.json runs it from the repository's top.
  { files: ['docs/example/*.js', 'system-tests/src/**/*.js'], languageOptions: { globals: globals.node } },
];
