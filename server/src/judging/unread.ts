import { type Diagnostic, wholeFile } from '../core/diagnostic'
import { listOf, quotePath } from '../core/phrases'
import { checkLimit, diagnose } from '../core/rule'
import { HOSTS, type Target } from '../core/target'
import type { Candidate } from '../open-science/candidate'
import { causesOf } from '../open-science/cause'

/** An archive is unpacked only as far as the app would. What was left packed must not count as clean for other hosts. */
export function unreadFor(targets: readonly Target[], { causes }: Candidate): Diagnostic[] {
  const [cause] = causesOf(
    causes,
    'too-deep',
    'too-many-entries',
    'entry-too-large',
    'no-room',
    'dot-prefix',
    'nested-twice',
  )
  if (!cause || targets.length === 0) return []
  const labels = listOf(targets.map((target) => HOSTS[target].label))
  const message = `Skillwright reads an archive only as far as Open-Science does, so ${quotePath(cause.name)} was not checked for ${labels}. Unpack the archive, and give its folder.`
  const hosts = Object.fromEntries(targets.map((target) => [target, 'error' as const]))
  return [diagnose(checkLimit, { at: wholeFile(cause.path), message, hosts })]
}
