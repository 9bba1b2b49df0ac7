import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

// A folder may import only from the rows below its own.
const LAYERS = [
  ['cli'],
  ['lsp'],
  ['submission'],
  ['authoring', 'library'],
  ['shipping'],
  ['workspace'],
  ['judging', 'inspection'],
  ['marketplace'],
  ['specialist', 'connector'],
  ['skill'],
  ['archive'],
  ['open-science'],
  ['json', 'script'],
  ['syntax'],
  ['files'],
  ['core'],
]

const restrict = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] })
const noEditor = { regex: '^vscode$|/client/src/', message: 'The server knows nothing of VS Code.' }
const noConnection = { regex: '^vscode-languageserver(/node)?$', message: 'Only lsp/ speaks the protocol.' }

const layering = LAYERS.flatMap((row, index) =>
  row.map((folder) => {
    const above = [...LAYERS.slice(0, index + 1).flat()].filter((other) => other !== folder)
    const upward = { regex: `^(\\.\\./)+(${above.join('|')})/`, message: 'Imports point down the layers only.' }
    return {
      files: [`server/src/${folder}/**`],
      rules: restrict(noEditor, ...(above.length ? [upward] : []), ...(folder === 'lsp' ? [] : [noConnection])),
    }
  }),
)

export default defineConfig(
  { ignores: ['dist/', 'out/', '.vscode-test/'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{client,server}/src/**/*.ts', '{scripts,bench}/**/*.{ts,mts}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      eqeqeq: 'error',
      'max-lines': ['error', 300],
    },
  },
  {
    files: ['{client,server}/src/**/*.ts'],
    ignores: ['server/src/files/rename.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Identifier[name="renameSync"]', message: 'Use renameWithRetries, which waits for a file in use.' },
      ],
    },
  },
  ...layering,
  {
    files: ['client/src/**'],
    rules: restrict(
      { regex: '/server/src/(?!lsp/protocol$)', message: 'The client knows only the types of the custom requests.' },
      { regex: '/server/src/lsp/protocol$', allowTypeImports: true, message: 'Import types only.' },
    ),
  },
  { files: ['test/**', 'bench/bare-reading.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['test/editor/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },
)
