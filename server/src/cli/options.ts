import { InvalidArgumentError, Option } from 'commander'
import { TARGETS, type Target, isTarget } from '../core/target'

export const formatOption = (...more: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...more]).default('text')

/** Takes several, with spaces or commas between them. */
export const targetOption = (): Option =>
  new Option('--target <hosts...>', `check Skills for these hosts: ${TARGETS.join(', ')}`).argParser(
    (value: string, earlier: Target[] = []): Target[] => {
      const targets = value.split(',')
      if (!targets.every(isTarget)) throw new InvalidArgumentError(`The hosts are ${TARGETS.join(', ')}.`)
      return TARGETS.filter((target) => targets.includes(target) || earlier.includes(target))
    },
  )
