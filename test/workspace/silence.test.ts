import { Table, parser } from '@lezer/markdown'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { describe, expect, it } from 'vitest'
import { SourceText, applyEdits } from '../../server/src/core/source-text'
import { silenceWithComment } from '../../server/src/workspace/silence'
import { check } from '../support/check'
import { skillText } from '../support/samples'
import '../support/seed'

const CODE = 'path/missing'
const PATH = 'scripts/gone.py'
const LINK = `[a](${PATH})`
const RUN = `python ${PATH}`
const HTML = `<!-- skillwright-disable-next-line ${CODE} -->`
const HASH = `# skillwright-disable-next-line ${CODE}`
/** Written out in full, it has 10 to the power of 15 items. */
const ALIASES = Array.from(
  { length: 16 },
  (_, n) => `k${n}: &a${n} [${Array(10).fill(n ? `*a${n - 1}` : 'x')}]\n`,
).join('')

function silenced(text: string) {
  const start = text.indexOf(PATH)
  const place = SourceText.of('SKILL.md', text).at({ start, end: start + PATH.length })
  const edit = silenceWithComment({ ...place, code: CODE, severity: 'warning', message: '' }, text)
  return edit && applyEdits(text, [edit])
}

const withoutComment = (text: string) => text.replace(/^[ >]*(<!--|#) skillwright.*\n/m, '').replace(` ${HTML}`, '')

function blocksOf(markdown: string) {
  const blocks = []
  parser
    .configure(Table)
    .parse(markdown)
    .iterate({
      enter: ({ type }) => (type.is('Block') && type.name !== 'CommentBlock' ? void blocks.push(type.name) : false),
      leave: () => void blocks.push('end'),
    })
  return blocks
}

const rendered = (markdown: string) =>
  new MarkdownIt({ html: true })
    .render(markdown)
    .replaceAll(HTML, '')
    .replaceAll(HASH, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?(<[^>]*>) ?/g, '$1')

const BLOCK_NAMES = {
  paragraph_open: 'Paragraph',
  blockquote_open: 'Blockquote',
  bullet_list_open: 'BulletList',
  ordered_list_open: 'OrderedList',
  list_item_open: 'ListItem',
  table_open: 'Table',
  fence: 'FencedCode',
}

/** Parsers differ on some malformed texts, such as a table that starts in an item and goes on outside it. */
function isUnambiguous(markdown: string) {
  const names = new MarkdownIt().parse(markdown, {}).flatMap(({ type }) => BLOCK_NAMES[type] ?? [])
  return String(names) === String(blocksOf(markdown).filter((name) => Object.values(BLOCK_NAMES).includes(name)))
}

const codesIn = (text: string) =>
  check({ 'count/SKILL.md': text, 'count/scripts/other.py': '' })
    .diagnostics.map(({ code }) => code)
    .filter((code) => code === CODE)

describe.each(['\n', '\r\n'])('with the line end %j', (eol) => {
  const skill = (body: string) => skillText('count', `${body}\n`).replaceAll('\n', eol)

  it.each([
    ['a paragraph', `Intro.\n\n${HTML}\nSee ${LINK}.`],
    ['a wrapped sentence', `It wraps and ${HTML}\nnames ${LINK} in the middle\nof it.`],
    ['a hard break of spaces', `One ${HTML}  \nsee ${LINK}`],
    ['a hard break by a backslash', `One ${HTML}\\\nsee ${LINK}`],
    ['the start of a quote', `> ${HTML}\n> See ${LINK}`],
    ['the middle of a quote', `> One ${HTML}\n> see ${LINK}\n> end`],
    ['a later paragraph of a quote', `> One\n>\n> ${HTML}\n> See ${LINK}`],
    ['the first item', `Steps:\n\n${HTML}\n1. Read ${LINK}\n2. Go on`],
    ['a later item', `1. Start ${HTML}\n2. Read ${LINK}\n3. Go on`],
    ['an item after a blank line', `1. Start\n\n   ${HTML}\n2. Read ${LINK}`],
    ['an item after a fence', `1. Start\n\n   ~~~\n   ls\n   ~~~\n   ${HTML}\n2. Read ${LINK}`],
    ['a table without outer pipes', `A | B\n--- | ---\nx | y ${HTML}\nz | ${LINK}`],
    ['a table with them', `| A | B |\n| - | - |\n| x | y ${HTML} |\n| z | ${LINK} |`],
    ['a fence', `~~~bash\nls\n${HASH}\n${RUN}\n~~~`],
    ['a continued command', `~~~bash\n${HASH}\npython \\\n  ${PATH}\n~~~`],
    ['a fence with a title', `~~~bash title="x"\n${HASH}\n${RUN}\n~~~`],
    ['a quoted fence', `> ~~~bash\n> ${HASH}\n> ${RUN}\n> ~~~`],
    ['a fence in an item', `- ~~~bash\n  for a in b; do\n    ${HASH}\n    ${RUN}\n  done\n  ~~~`],
    ['a command after a here-document', `~~~bash\ncat <<EOF\nit's\nEOF\n${HASH}\n${RUN}\n~~~`],
  ])('silences a fault in %s, and keeps the blocks', (_, expected) => {
    const body = withoutComment(expected)
    expect(silenced(skill(body))).toBe(skill(expected))
    expect(blocksOf(expected)).toEqual(blocksOf(body))
    expect(rendered(expected)).toBe(rendered(body))
    expect([codesIn(skill(body)), codesIn(skill(expected))]).toEqual([[CODE], []])
  })

  it.each([
    ['a Python call', `~~~python\n"""It's\nhere."""\nrun(\n    ${HASH}\n    "${PATH}")\n~~~`],
    ['YAML with aliases of aliases', `~~~yaml\n${ALIASES}${HASH}\nb: ${PATH}\n~~~`],
    ['a YAML value', `~~~yaml\na:\n  ${HASH}\n  b: ${PATH}\n~~~`],
  ])('puts the comment into %s', (_, expected) => {
    expect(silenced(skill(withoutComment(expected)))).toBe(skill(expected))
  })

  it.each([
    ['the first row of a table', `A | B\n--- | ---\nx | ${LINK}`],
    ['code that wraps', `Run \`python\n${PATH}\` now.`],
    ['an indented block', `Run:\n\n    ls\n    ${RUN}`],
    ['a formula', `$$\nx = a +\n${LINK}\n$$`],
    ['the first line of an alert', `> [!NOTE]\n> See ${LINK}.`],
    ['a tag that wraps', `<img alt="a"\n  src="${PATH}">`],
    ['a here-document', `~~~bash\ncat > run.sh <<EOF\n${RUN}\nEOF\n~~~`],
    ['a quoted here-document', `> ~~~bash\n> cat <<-'EOF' | sh\n> ls\n>\n> ${RUN}\n> EOF\n> ~~~`],
    ['a shell string', `~~~bash\nssh lab "ls\n${RUN}"\n~~~`],
    ['an assigned string', `~~~bash\nA='ls\n${RUN}'\n~~~`],
    ['a Python string', `~~~python\na = """\n${RUN}\n"""\n~~~`],
    ['an R string', `~~~r\na <- "ls\n${RUN}"\n~~~`],
    ['a YAML text', `~~~yaml\nrun: |\n  ls\n  ${RUN}\n~~~`],
    ['a language without such comments', `~~~json\n"${PATH}"\n~~~`],
    ['a line under a mention of the comment', `We use skillwright-disable-next-line\nfor ${LINK}.`],
    ['a line too long to parse', `${'- '.repeat(1100)}${LINK}`],
    ['a stretch too long to parse', `${'>'.repeat(20_000)} ${LINK}`],
  ])('offers no comment in %s', (_, body) => {
    expect(silenced(skill(body))).toBeUndefined()
  })

  it('adds the code to a comment that is there', () => {
    const text = (codes: string) => skill(`One <!-- skillwright-disable-next-line ${codes} -->\nsee ${LINK}`)
    expect(silenced(text('path/outside'))).toBe(text(`${CODE} path/outside`))
  })

  it('never changes how a page looks', () => {
    const margin = fc.constantFrom('', '', '', '> ', '- ', '1. ', '2. ', '  ', '   ', '> - ', '  - ')
    const words = fc.constantFrom(
      '',
      '',
      'text',
      'text',
      'text  ',
      '# Title',
      'a | b\n--- | ---',
      'a | b',
      '~~~sh',
      '~~~',
      '`a',
    )
    const lines = fc.array(fc.tuple(margin, words), { maxLength: 4 }).map((all) => all.map((parts) => parts.join('')))
    let offered = 0
    fc.assert(
      fc.property(lines, margin, lines, (before, start, after) => {
        const body = ['Intro.', '', ...before, `${start}see ${LINK}`, ...after].join('\n')
        fc.pre(isUnambiguous(body))
        const result = silenced(skill(body))?.replaceAll(eol, '\n')
        if (result === undefined) return
        offered++
        expect(rendered(result.slice(result.indexOf('Intro.')))).toBe(rendered(`${body}\n`))
        const at = result.indexOf(PATH)
        expect(SourceText.of('SKILL.md', result).at({ start: at, end: at }).silences).toContain(CODE)
      }),
    )
    expect(offered).toBeGreaterThan(50)
  })
})

it('silences only one line of prose, even where that ends in a backslash', () => {
  const { faults } = check({
    'count/SKILL.md': skillText('count', `${HTML}\nSee [b](scripts/lost.py).\\\nSee ${LINK}.\n`),
  })
  expect(faults).toEqual([`warning ${CODE} «${PATH}»`])
})
