import * as vscode from 'vscode'
import { answerTo } from '../shared/commands'

interface SkillOption {
  name: string
  note: string
  isPicked: boolean
  /** It is listed for its note, and cannot be ticked. */
  isLocked: boolean
}

/** Gives the names that the user ticks. */
export async function pickSkills(title: string, placeholder: string, options: SkillOption[]): Promise<string[]> {
  if (options.every(({ isLocked }) => isLocked)) return []
  const items = options
    .map((option) => ({
      ...option,
      label: `${option.isLocked ? '$(lock) ' : ''}${option.name}`,
      description: option.note,
    }))
    .sort((a, b) => Number(a.isLocked) - Number(b.isLocked))
  const pick = vscode.window.createQuickPick<(typeof items)[number]>()
  Object.assign(pick, { title, placeholder, canSelectMany: true, ignoreFocusOut: true, items })
  pick.selectedItems = items.filter(({ isPicked }) => isPicked)
  const allowed = (): typeof items => pick.selectedItems.filter(({ isLocked }) => !isLocked)
  pick.onDidChangeSelection((selected) => {
    if (allowed().length < selected.length) pick.selectedItems = allowed()
  })
  const names = new Promise<string[] | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(allowed().map(({ name }) => name)))
    pick.onDidHide(() => resolve(undefined))
  })
  pick.show()
  return answerTo(names.finally(() => pick.dispose()))
}
