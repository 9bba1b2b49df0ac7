import { listOf, plural } from '../core/phrases'
import type { Need, NeedKind } from './inspection-types'

/** The app's list of hosts that need no approval has these, and more that are not known for sure. */
const ALLOWED =
  /(?:^|\.)(?:nih\.gov|ebi\.ac\.uk|ensembl\.org|uniprot\.org|crossref\.org|arxiv\.org|github(?:usercontent)?\.com)$/
const LOCAL = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0)$/

const someOf = (names: string[]): string =>
  listOf(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names)

/** What a package's needs mean where Open-Science runs it. */
export function inOpenScience(needs: readonly Need[], executables: readonly string[]): string[] {
  const named = (...kinds: NeedKind[]): string[] =>
    needs.flatMap(({ kind, name }) => (kinds.includes(kind) ? name : []))
  const [packages, variables, hosts] = [named('python', 'r'), named('variable'), named('host')]
  const asked = hosts.filter((host) => !ALLOWED.test(host) && !LOCAL.test(host))
  return [
    packages.length > 0 &&
      `Open-Science blocks pip install, conda and R's installers. The agent has to install the ${packages.length === 1 ? 'package' : plural(packages.length, 'package')} with the app's own installer.`,
    variables.length > 0 &&
      `Open-Science passes on no API key or other setting from your environment, so ${someOf(variables)} will not be set.`,
    asked.length > 0 &&
      `Open-Science asks you before a script reaches most hosts, so expect a question for ${someOf(asked)}.`,
    hosts.some((host) => LOCAL.test(host)) && 'Open-Science lets no script reach a server on your own machine.',
    executables.length > 0 &&
      `Open-Science drops execute bits on import, so ${someOf([...executables])} cannot be started directly. Start a script through its interpreter.`,
  ].filter((sentence) => sentence !== false)
}
