import type { RulePage } from '../../core/rule'
import { commandLine } from './command-line'
import { embeddedCredential } from './embedded-credential'
import { exposedSecret } from './exposed-secret'
import { joinedArguments } from './joined-arguments'
import { localPath } from './local-path'
import { nameRepeated } from './name-repeated'
import { nameReserved } from './name-reserved'
import { notImported } from './not-imported'
import { oauthMismatch } from './oauth-mismatch'
import { pastedArgument } from './pasted-argument'
import { plainHttp } from './plain-http'
import { possibleSecret } from './possible-secret'
import { redirectInvalid } from './redirect-invalid'
import { relativePath } from './relative-path'
import { tooLarge } from './too-large'
import { transportMismatch } from './transport-mismatch'
import { unfilledPlaceholder } from './unfilled-placeholder'
import { unusedArgs } from './unused-args'
import { urlInvalid } from './url-invalid'
import type { ConnectorRule } from './subject'

export const TEMPLATE_RULES: readonly ConnectorRule[] = [
  commandLine,
  embeddedCredential,
  exposedSecret,
  joinedArguments,
  localPath,
  nameRepeated,
  nameReserved,
  oauthMismatch,
  pastedArgument,
  plainHttp,
  possibleSecret,
  redirectInvalid,
  relativePath,
  tooLarge,
  transportMismatch,
  unfilledPlaceholder,
  unusedArgs,
  urlInvalid,
]

export const CONNECTOR_RULES: readonly RulePage[] = [...TEMPLATE_RULES, notImported]
