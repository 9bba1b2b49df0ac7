import { type Command, type Parameter, mainFlag } from '../script/command'
import { usageWords, valuesOf } from '../script/usage'
import { listSome } from '../skill/wrong-word'
import type { MarkdownFile } from './authored-file'
import { type Explanation, asCodeBlock, asText } from './explanation'
import { argumentAt, scriptAt } from './script-cursor'

const USAGE_WIDTH = 64
const MAX_LISTED = 30

/** The usage of the script or subcommand under the cursor, or the help of the flag there. */
export function explainCommand(file: MarkdownFile, offset: number): Explanation | undefined {
  const named = scriptAt(file, offset)
  if (named) return { span: named.span, paragraphs: describeCommand(named.script, named.command) }
  const found = argumentAt(file, offset)
  if (!found) return undefined
  const { argument: span, script } = found
  if (span.role === 'subcommand')
    return span.subcommand && { span, paragraphs: describeCommand(`${script} ${span.text}`, span.subcommand) }
  const [parameter, another] = span.role === 'flag' ? span.options : [span.parameter]
  return parameter && !another ? { span, paragraphs: describeParameter(parameter) } : undefined
}

function describeParameter(parameter: Parameter): string[] {
  const { flags, help, preset, isRequired } = parameter
  const choices = parameter.choices()?.values
  const facts = [
    isRequired ? 'Required.' : '',
    choices ? `One of ${asText(listSome(choices, 'or'))}.` : '',
    preset !== undefined && preset !== 'None' ? `Default: ${asText(preset)}` : '',
  ]
  return [
    asCodeBlock(`${flags.join(', ')} ${valuesOf(parameter)}`.trim()),
    asText(help ?? ''),
    facts.join(' ').trim(),
  ].filter(Boolean)
}

function describeCommand(called: string, command: Command): string[] {
  const lines = [`python ${called}`]
  for (const word of usageWords(command)) {
    const last = lines.pop() ?? ''
    lines.push(...(last.length + word.length < USAGE_WIDTH ? [`${last} ${word}`] : [last, `  ${word}`]))
  }
  const items = [
    ...command.subcommands.map(({ names, help }) => ({ name: names.join(', '), help })),
    ...command.parameters
      .filter(({ declaration }) => declaration)
      .map((one) => ({ name: mainFlag(one) || one.name, help: one.help })),
  ].flatMap(({ name, help }) => (help ? `- **${asText(name)}**: ${asText(firstParagraph(help))}` : []))
  return [
    asCodeBlock(lines.join('\n')),
    asText(firstParagraph(command.help ?? '')),
    items.slice(0, MAX_LISTED).join('\n'),
    command.isComplete
      ? ''
      : 'The script may have options that are not listed here, so Skillwright does not check its commands.',
  ].filter(Boolean)
}

const firstParagraph = (text: string): string => text.trim().split(/\n\s*\n/)[0] ?? ''
