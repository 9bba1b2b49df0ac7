/** A schema compiled by ajv at build time. See scripts/build/validator.mts. */
declare module '*.schema.json?validator' {
  const validate: { (value: unknown): boolean; errors?: import('ajv').ErrorObject[] | null }
  export default validate
}
