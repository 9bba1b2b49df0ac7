import type { InspectionReport, Need, NeedKind } from './inspection-types'
import { NEED_LABELS } from './needs'

export type EnvironmentFormat = 'requirements' | 'conda'

/** Much-used Bioconductor packages, for scripts that load one without saying how to install it. */
const BIOCONDUCTOR =
  /^(?:AnnotationDbi|AnnotationHub|Bioc(?!Manager)\w+|Biobase|biomaRt|Biostrings|BSgenome.*|ChIPseeker|clusterProfiler|ComplexHeatmap|dada2|DESeq2|DiffBind|DOSE|edgeR|EnhancedVolcano|enrichplot|fgsea|Genomic\w+|GEOquery|ggtree|GSVA|IRanges|limma|maftools|minfi|org\.\w+\.\w+\.db|pathview|phyloseq|ReactomePA|Rsamtools|rtracklayer|S4Vectors|scater|scran|SingleCellExperiment|SingleR|SummarizedExperiment|sva|TCGAbiolinks|TxDb\..+|tximport|VariantAnnotation)$/

const ofKind = (needs: readonly Need[], wanted: NeedKind): Need[] => needs.filter(({ kind }) => kind === wanted)

/** Comments that name what the file cannot hold. */
const notesOn = (needs: readonly Need[], kinds: NeedKind[]): string[] =>
  kinds.flatMap((kind) => {
    const names = ofKind(needs, kind).map(({ name }) => name)
    return names.length > 0 ? `# ${NEED_LABELS[kind]} that are needed as well: ${names.join(', ')}` : []
  })

/** Two packages may pin one library to different versions, and then no one version can be asked for. */
function pipLines({ name, versions = '', asListed }: Need): string[] {
  if (asListed) return asListed.map((rest) => name + rest.replace(/^@/, ' @'))
  const isContradictory = versions.includes(',') && versions.includes('==')
  return [isContradictory ? `${name} # asked for as ${versions}` : name + versions]
}

/** A condition or an address may hold what YAML takes for its own marks. */
const asYamlItem = (line: string): string => (/[;@]/.test(line) ? JSON.stringify(line) : line)

/** A `requirements.txt`, or a conda `environment.yml`. */
export function environmentText({ needs, packages }: InspectionReport, format: EnvironmentFormat): string {
  const python = ofKind(needs, 'python').flatMap(pipLines)
  const alsoListed = [...new Set(packages.flatMap((each) => each.alsoListed))]
  const heading = [
    '# Found in the imports and install commands of scripts and examples. Read it before you install from it.',
    ...(alsoListed.length > 0
      ? [
          `# A requirements.txt also lists these, which no script imports but a library may need: ${alsoListed.join(' | ')}`,
        ]
      : []),
  ].join('\n')
  if (format === 'requirements') return [heading, ...notesOn(needs, ['r', 'node', 'program']), ...python, ''].join('\n')

  const r = ofKind(needs, 'r').map((need) => {
    const isBioconductor = need.isBioconductor || BIOCONDUCTOR.test(need.name)
    return `${isBioconductor ? 'bioconductor' : 'r'}-${need.name.toLowerCase()}`
  })
  const dependencies = [
    ...(r.length > 0 ? ['r-base', ...r] : []),
    ...(ofKind(needs, 'node').length > 0 ? ['nodejs'] : []),
    ...(python.length > 0 ? ['python', 'pip', ['pip:', ...python.map(asYamlItem)].join('\n      - ')] : []),
  ]
  const channels = ['conda-forge', ...(r.some((each) => each.startsWith('bioconductor-')) ? ['bioconda'] : [])]
  const list = (key: string, items: string[]): string =>
    items.length > 0 ? [`${key}:`, ...items].join('\n  - ') : `${key}: []`
  const [only, another] = packages.filter(({ owner }) => owner === undefined)
  const plainName = only && !another ? only.name.replace(/[^\w.-]+/g, '-') : 'skills'
  return [
    heading,
    ...notesOn(needs, ['node', 'program']),
    `name: "${plainName}"`,
    list('channels', channels),
    list('dependencies', dependencies),
    '',
  ].join('\n')
}
