import { type Command, type Parameter, mainFlag, optionsOf, positionalsOf } from './command'

const MAX_CHOICES_SHOWN = 6

/** `<table>`, or `<csv|json>`, once for each word that it takes. */
export function valuesOf(parameter: Parameter): string {
  const { min, max } = parameter.count ?? { min: 1, max: 1 }
  const choices = parameter.choices()?.values ?? []
  const name = choices.length > 0 && choices.length <= MAX_CHOICES_SHOWN ? choices.join('|') : parameter.name
  const value = `<${name.replace(/[<>`\r\n]/g, '').trim() || 'value'}>`
  if (max === Infinity) return `${value}...`
  return Array.from({ length: Math.min(Math.max(min, max), MAX_CHOICES_SHOWN) }, () => value).join(' ')
}

const written = (parameter: Parameter): string => `${mainFlag(parameter)} ${valuesOf(parameter)}`.trim()

/** The words that a command cannot do without, with a placeholder for each value. */
export function requiredWords(command: Command): string[] {
  const options = optionsOf(command)
  const isNeeded = (option: Parameter): boolean =>
    option.isRequired || (option.oneOf !== undefined && options.find(({ oneOf }) => oneOf === option.oneOf) === option)
  // An option that takes any number of values would swallow a positional argument after it.
  return [...positionalsOf(command).filter(({ isRequired }) => isRequired), ...options.filter(isNeeded)].map(
    (parameter) => written(parameter).replace(/\.\.\.$/, ''),
  )
}

/** All that a command takes, with what may be left out in brackets. */
export function usageWords(command: Command): string[] {
  const parameters = [...positionalsOf(command), ...optionsOf(command)].filter(({ declaration }) => declaration)
  const words = parameters.flatMap((parameter) => {
    if (!parameter.oneOf) return parameter.isRequired ? written(parameter) : `[${written(parameter)}]`
    const group = parameters.filter(({ oneOf }) => oneOf === parameter.oneOf)
    return group[0] === parameter ? `(${group.map(written).join(' | ')})` : []
  })
  const names = command.subcommands.map(({ names }) => names[0])
  return names.length > 0 ? [...words, `<${names.join('|')}>`, '...'] : words
}
