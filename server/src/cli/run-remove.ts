import { plural } from '../core/phrases'
import type { Expectation, RemovalOutcome } from '../library/library-types'
import { previewRemoval, removeSpecialist } from '../library/remove'
import { refusalOf } from '../library/revision'
import { colors, print, printJson, showPath } from './output'
import {
  backupLines,
  refusalJson,
  refusalLine,
  removalJson,
  removalLines,
  revisionLine,
  shownOrNull,
} from './reports/library'
import { confirm, withProgress } from './terminal'

export interface RemoveOptions extends Expectation {
  library: string
  skills?: string[]
  dryRun?: boolean
  format: string
}

export async function runRemove(path: string, options: RemoveOptions): Promise<void> {
  const { library, skills, expect, dryRun, format } = options
  const request = { path, library, skills }
  const plan = previewRemoval(request)
  const asText = format !== 'json'
  if (asText) print(...removalLines(plan))

  let outcome: RemovalOutcome = { ...plan, refused: refusalOf(plan, expect), backup: null, removed: [] }
  if (!outcome.refused && !dryRun) {
    if (expect !== undefined || (asText && (await confirm('Remove?')))) {
      outcome = await withProgress((control) => removeSpecialist({ ...request, expect: plan.revision }, control))
    } else {
      const message = `Nothing was removed. To remove it without being asked, add --expect ${plan.revision}`
      outcome.refused = { cause: 'undecided', message }
    }
  }

  const { refused, removed, backup } = outcome
  process.exitCode = refused ? 1 : 0
  if (!asText) {
    printJson({
      ...removalJson(outcome),
      removed: removed.map(showPath),
      backup: shownOrNull(backup),
      ...refusalJson(refused),
    })
  } else if (refused) print(refusalLine(refused.message))
  else if (dryRun) print(revisionLine(plan.revision))
  else
    print(
      `${colors.green('Removed')} the Specialist and ${plural(removed.length - 1, 'Skill')}.`,
      ...backupLines(backup, 'removed'),
    )
}
