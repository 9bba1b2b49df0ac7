import type { JsonPath } from '../../syntax/json'
import type { Connector } from '../connector'
import { credentialsIn, isPartOf } from '../credentials'
import { type TemplateSecret, secretsOfTemplate } from '../secrets/in-template'

/** Whether the string at a path has an error already, so that one fault gives one diagnostic. */
export function isReportedIn({ value, faults }: Connector): (path: JsonPath) => boolean {
  const credentials = credentialsIn(value)
  // A list that is too long is one fault, and its strings may each have another.
  const misshapen = faults.filter(({ path, error }) => path.length > 0 && error.keyword !== 'maxItems')
  return (path) =>
    credentials.some((credential) => isPartOf(credential, path)) ||
    misshapen.some((fault) => fault.path.every((step, index) => path[index] === step))
}

/** The secrets that the app lets through. */
export function unreportedSecrets(connector: Connector): TemplateSecret[] {
  const isReported = isReportedIn(connector)
  return secretsOfTemplate(connector.value).filter(({ path }) => !isReported(path))
}
