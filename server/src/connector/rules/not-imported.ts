import type { RulePage } from '../../core/rule'

export const notImported: RulePage = {
  code: 'connector/not-imported',
  severity: 'error',
  summary: "A server of a client's file did not become a template",
  why: 'Only "import" reports this. Either Open-Science would refuse the template, or two servers would get the same name, or the library has a different template of that name. The other servers are still imported.',
}
