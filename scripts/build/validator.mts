import { readFileSync } from 'node:fs'
import { Ajv, type AnySchema } from 'ajv'
import standaloneCode from 'ajv/dist/standalone'

/** `import validate from 'x.schema.json?validator'` gives the schema compiled by ajv, in the build and in tests. */
export const VALIDATOR_SUFFIX = '?validator'

export function compileValidator(schemaFile: string): string {
  // Without `unicode`, lengths are in UTF-16 code units, as the app counts them.
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    messages: false,
    unicode: false,
    logger: false,
  })
  return standaloneCode(ajv, ajv.compile(JSON.parse(readFileSync(schemaFile, 'utf8')) as AnySchema))
}
