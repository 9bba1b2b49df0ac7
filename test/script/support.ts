import { runRules } from '../../server/src/core/rule'
import { treeOf } from '../../server/src/files/file-tree'
import { MemoryFile } from '../../server/src/files/tree-file'
import { SKILL_RULES } from '../../server/src/skill/rules'
import { skillText } from '../support/samples'

const RULES = SKILL_RULES.filter(({ code }) => /^(script\/(unknown|invalid|import)|requirements\/)/.test(code))

export const fenced = (code: string, language = 'bash') => `\`\`\`${language}\n${code}\n\`\`\`\n`

export const argparse = (...lines: string[]) =>
  ['import argparse', 'parser = argparse.ArgumentParser()', ...lines, 'parser.parse_args()', ''].join('\n')

/** What the rules about scripts find in a Skill named `count`, each with the text that it marks. */
export function findings(body: string, others: Record<string, string>) {
  const files = { 'SKILL.md': skillText('count', body), ...others }
  const tree = treeOf(
    '/count',
    Object.entries(files).map(([path, text]) => [path, new MemoryFile(text)]),
  )
  const subject = { tree, verdict: { name: 'count' } }
  return runRules(RULES, subject as never, '/count/SKILL.md').map((found) => {
    if (!found.range) throw new Error(found.message)
    const text = files[found.file.slice('/count/'.length)].replace(/^\uFEFF/, '')
    return { ...found, marked: text.slice(found.range.start.offset, found.range.end.offset) }
  })
}

export const marked = (body: string, others: Record<string, string>) =>
  findings(body, others).map((found) => found.marked)

export const running = (words: string, script: string) =>
  findings(fenced(`python scripts/count.py ${words}`), { 'scripts/count.py': script })
