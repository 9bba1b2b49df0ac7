import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import oniguruma from 'vscode-oniguruma'
import textmate from 'vscode-textmate'
import { contributes } from '../../package.json'
import { KNOWN_KEYS } from '../../server/src/open-science/skill-document'

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'))

/** Enough of each language to give the scopes that the injections select. */
const STAND_INS = {
  'text.html.markdown': {
    patterns: [
      {
        begin: '\\A---$',
        end: '^---$',
        contentName: 'meta.embedded.block.frontmatter',
        patterns: [{ begin: '(?=[\\w-]+:)', end: '(?=:)', name: 'entity.name.tag.yaml' }],
      },
      { begin: '^```', end: '^```', name: 'markup.fenced_code.block.markdown' },
      { match: '`[^`]+`', name: 'markup.inline.raw.string.markdown' },
    ],
  },
  'text.html.markdown.prompt': { patterns: [{ include: 'text.html.markdown' }] },
  'source.json': { patterns: [{ begin: '"', end: '"', name: 'string.quoted.double.json' }] },
}

/** VS Code's own grammars, where code-server is on PATH. */
function editorGrammars() {
  const programs = process.env.PATH.split(delimiter).map((folder) => join(folder, 'code-server'))
  const program = process.env.CODE_SERVER ?? programs.find(existsSync)
  const extensions = ['../lib/vscode/extensions', '../share/code-server/lib/vscode/extensions']
    .flatMap((place) => (program ? join(dirname(realpathSync(program)), place) : []))
    .find((folder) => existsSync(join(folder, 'prompt-basics')))
  if (!extensions) return undefined
  return Object.fromEntries(
    ['markdown-basics', 'prompt-basics', 'yaml', 'json'].flatMap((name) =>
      readJson(join(extensions, name, 'package.json')).contributes.grammars.map(({ scopeName, path }) => [
        scopeName,
        readJson(join(extensions, name, path)),
      ]),
    ),
  )
}

const onigLib = oniguruma
  .loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm'))
  .then(() => oniguruma)

async function tokenize(hosts, scope: string, text: string, injected = contributes.grammars) {
  const grammars = { ...hosts, ...Object.fromEntries(injected.map((each) => [each.scopeName, readJson(each.path)])) }
  const registry = new textmate.Registry({
    onigLib,
    loadGrammar: async (scopeName) => grammars[scopeName] && { scopeName, ...grammars[scopeName] },
    getInjections: (host) => injected.filter(({ injectTo }) => injectTo.includes(host)).map((each) => each.scopeName),
  })
  const grammar = await registry.loadGrammar(scope)
  let state = textmate.INITIAL
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state)
    state = ruleStack
    return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }))
  })
}

const SKILL = `---
name: count
description: "Counts. See references/a.md"
names: 2
metadata:
  author: me
---
name: in the body

Run \`scripts/count.py\`, then read references/plates/agar.md.
Not https://example.org/assets/a.png, my-scripts/a.py or \`print()\`.

\`\`\`
scripts/fenced.py
\`\`\`
`

for (const [title, hosts] of Object.entries({ 'stand-in grammars': STAND_INS, 'those of VS Code': editorGrammars() })) {
  describe.skipIf(!hosts)(`injected into ${title}`, () => {
    const marked = async (scope: string, text: string, mark: string) =>
      (await tokenize(hosts, scope, text)).filter(({ scopes }) => scopes.at(-1).startsWith(mark)).map((at) => at.text)

    it.each(['text.html.markdown', 'text.html.markdown.prompt'])('mark top keys and paths in %s', async (scope) => {
      expect(await marked(scope, SKILL, 'support.type.known-key')).toEqual(['name', 'description', 'metadata'])
      expect(await marked(scope, SKILL, 'markup.underline.link.resource')).toEqual([
        'scripts/count.py',
        'references/plates/agar.md',
      ])
    })

    it('know every key of the schema', async () => {
      const text = `---\n${[...KNOWN_KEYS].map((key) => `${key}: x\n`).join('')}---`
      expect(await marked('text.html.markdown', text, 'support.type.known-key')).toEqual([...KNOWN_KEYS])
    })

    it('take no scope away from any character', async () => {
      const byCharacter = (tokens) => tokens.flatMap(({ text, scopes }) => [...text].map(() => scopes))
      const plain = byCharacter(await tokenize(hosts, 'text.html.markdown', SKILL, []))
      const ours = byCharacter(await tokenize(hosts, 'text.html.markdown', SKILL))
      expect(ours).toEqual(plain.map((scopes) => expect.arrayContaining(scopes)))
    })

    it('mark placeholders in JSON strings', async () => {
      const text = '{ "env": { "KEY": "Bearer ${LAB_KEY}", "B": "$5 ${} ${X-Api-Key}" } }'
      expect(await marked('source.json', text, 'variable.other.placeholder')).toEqual(['LAB_KEY', 'X-Api-Key'])
    })
  })
}
