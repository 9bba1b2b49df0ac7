import { InvalidArgumentError, Option } from 'commander'
import type { Choice } from '../library/library-types'

export const chooseOption = (): Option =>
  new Option(
    '--choose <name=side...>',
    'which Skill to keep where two differ: NAME=installed or NAME=incoming',
  ).argParser((value: string, earlier: Record<string, Choice> = {}): Record<string, Choice> => {
    const choices = new Map(Object.entries(earlier))
    for (const pair of value.split(',')) {
      const [, name, side] = /^(.+)=(installed|incoming)$/.exec(pair.trim()) ?? []
      if (name === undefined) throw new InvalidArgumentError('Write NAME=installed or NAME=incoming.')
      if ((choices.get(name) ?? side) !== side) throw new InvalidArgumentError('That Skill has both choices.')
      choices.set(name, side as Choice)
    }
    return Object.fromEntries(choices)
  })

export const overwriteOption = (): Option =>
  new Option('--overwrite', 'replace a Specialist or a template that the library already has')

export const skillsOption = (description: string): Option =>
  new Option('--skills <names>', description).argParser((value: string, earlier: string[] = []): string[] => [
    ...earlier,
    ...value.split(',').flatMap((name) => name.trim() || []),
  ])

export const expectOption = (): Option =>
  new Option('--expect <revision>', 'write nothing if anything has changed since the preview that gave this revision')
