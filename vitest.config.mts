import { defineConfig } from 'vitest/config'
import { VALIDATOR_SUFFIX, compileValidator } from './scripts/build/validator.mjs'

export default defineConfig({
  plugins: [
    {
      name: 'validators',
      enforce: 'pre',
      resolveId(source, importer) {
        if (!source.endsWith(VALIDATOR_SUFFIX)) return undefined
        // The ending keeps Vite from reading the code as JSON.
        return this.resolve(source.slice(0, -VALIDATOR_SUFFIX.length), importer).then((file) => `\0${file?.id}.js`)
      },
      load: (id) => (/^\0.*\.schema\.json\.js$/.test(id) ? compileValidator(id.slice(1, -3)) : undefined),
    },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**'],
    globalSetup: 'test/support/build-first.ts',
    setupFiles: 'test/support/seed.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    isolate: false,
  },
})
