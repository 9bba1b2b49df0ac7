import type { Sample, Samples } from '../core/example'
import { UsageError } from '../core/errors'
import { nearest } from '../core/nearest'
import { formatCount, listOf } from '../core/phrases'
import type { RulePage } from '../core/rule'
import { ALL_RULES } from './all-rules'

export function ruleWithCode(code: string): RulePage {
  const rule = ALL_RULES.find((candidate) => candidate.code === code)
  if (rule) return rule
  const meant = nearest(
    code,
    ALL_RULES.map((candidate) => candidate.code),
  )
  throw new UsageError(
    `No rule has the code "${code}". ${meant ? `Did you mean "${meant}"?` : '"skillwright explain" lists them.'}`,
  )
}

/** A rule's page in Markdown, with its title at heading `level`. */
export function rulePage({ code, severity, summary, why, example, blocksWriting }: RulePage, level = 1): string {
  const facts = [`Usual severity: ${severity}.`]
  if (blocksWriting === 'sending')
    facts.push(
      'It stops Skillwright from packaging, exporting and installing, but not from importing into your library.',
    )
  else if (blocksWriting)
    facts.push('Until it is mended, Skillwright packages nothing and imports nothing into your library.')
  const targets = example?.targets?.map((target) => `\`${target}\``)
  if (targets) facts.push(`The example is checked with ${listOf(targets)} among the targets.`)
  if (example?.preview === 'packed') facts.push('The example shows the files inside an archive.')
  const examples = example
    ? ['**Reported**', ...describeAll(example.bad), '**Fine**', ...describeAll(example.good)]
    : []
  return `${[`${'#'.repeat(level)} ${code}`, `${summary}. ${facts.join(' ')}`, why, ...examples].join('\n\n')}\n`
}

const describeAll = (samples: Samples): string[] =>
  Object.entries(samples).map(([path, sample]) => describe(`\`${path}\``, sample))

const FLAWS = {
  checksum: 'with a wrong checksum',
  size: 'with a wrong declared size',
  encrypted: 'marked as encrypted',
  method: 'compressed by a method other than deflate',
  data: 'with damaged data',
}

function describe(path: string, sample: Sample): string {
  if (typeof sample === 'string') {
    if (sample.startsWith('\uFEFF')) return describe(`${path}, with a byte order mark`, sample.slice(1))
    if (sample.includes('\r\n')) return describe(`${path}, with CRLF line ends`, sample.replaceAll('\r\n', '\n'))
    // Shown as it is, this one would reverse the rest of the line.
    if (sample.includes('\u202E'))
      return describe(path, sample.replaceAll('\u202E', '⟨the invisible character U+202E⟩'))
    const fence = sample.includes('```') ? '````' : '```'
    return sample.trim() === '' ? `${path}, empty` : `${path}\n\n${fence}text\n${sample.trimEnd()}\n${fence}`
  }
  if ('copies' in sample) return `${path}: ${formatCount(sample.copies)} files`
  if ('linkTo' in sample) return `${path}: a symbolic link to \`${sample.linkTo}\``
  if ('flaw' in sample) return `${path}, ${FLAWS[sample.flaw]}`
  if ('encoding' in sample)
    return describe(`${path}, saved as ${sample.encoding === 'latin1' ? 'Latin-1' : 'UTF-16'}`, sample.text)
  const { before = '', repeat, times, after = '' } = sample
  return describe(path, `${before}⟨${JSON.stringify(repeat)} ${formatCount(times)} times⟩${after}`)
}
