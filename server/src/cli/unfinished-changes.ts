import type { Command } from 'commander'
import { toEnginePath } from '../files/paths'
import { interruptedAround, unfinishedChangeIn } from '../library/locations'
import { note, showPath } from './output'

type Options = Record<string, unknown>

/** The library that each of these commands changes, unless it is a dry run. */
const CHANGED_LIBRARY: Record<string, (options: Options, args: string[]) => unknown> = {
  import: ({ into }) => into,
  export: ({ library }) => library ?? '.',
  remove: ({ library }) => library,
  add: (_, [specialist]) => specialist,
}

/** Runs before every command. Only one that changes a library undoes an unfinished change, and only in that library. */
export async function meetUnfinishedChanges(command: Command): Promise<void> {
  if (command.name() === 'recover') return
  const options = command.opts<Options>()
  const library = CHANGED_LIBRARY[command.name()]?.(options, command.args)
  const changed = typeof library === 'string' && !options.dryRun ? toEnginePath(library) : undefined
  const given = [...(command.processedArgs as unknown[]).flat(), options.into, options.against, library]
  const paths = given.flatMap((path) => (typeof path === 'string' ? toEnginePath(path) : []))
  for (const folder of interruptedAround(paths)) {
    const shown = showPath(folder)
    if (folder === changed && (await import('../library/journal')).recoverLibrary(folder) === 'mended') {
      note(`A change to ${shown} was cut short, and is now undone.`)
    } else {
      const name = shown === '.' ? 'this folder' : shown
      note(
        `${unfinishedChangeIn(name)} Unless another Skillwright is still making it, undo it with: skillwright recover ${shown}`,
      )
    }
  }
}
