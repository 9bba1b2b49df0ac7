import type { PythonNode } from './python-node'
import { STRING } from './python-outline'

// Most statements that matter are imports, or calls with literal arguments. Reading those here gives the parser's
// own tree, as a test shows, and takes a third off the time of a whole check.

const TOKEN = new RegExp(
  String.raw`(?:\s|#[^\r\n]*(?![^\r\n]))*(?:([rRbBuU]?(?:${STRING}))|([A-Za-z_]\w*(?![\w"']))|(\d+(?:\.\d+)?(?:e-?\d+)?(?![\w.]))|([-.,:()[\]{}]|=(?!=))|$)`,
  'y',
)
const RESERVED = new Set(
  'and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass print raise return try while with yield None'.split(
    ' ',
  ),
)
const COLLECTIONS = new Map([
  ['[', 'ArrayExpression'],
  ['(', 'TupleExpression'],
  ['{', 'DictionaryExpression'],
])
const CLOSING: Record<string, string> = { '[': ']', '(': ')', '{': '}' }
const MAX_DEPTH = 20

/** Undefined for a statement that needs the parser. `offset` is where `code` lies in its module. */
export function readPlainStatement(code: string, offset: number): PythonNode | undefined {
  const tokens = tokensOf(code, offset)
  return tokens && new PlainReader(tokens).statement()
}

function tokensOf(code: string, offset: number): PythonNode[] | undefined {
  const tokens: PythonNode[] = []
  TOKEN.lastIndex = 0
  for (let match = TOKEN.exec(code); match; match = TOKEN.exec(code)) {
    const text = match[1] ?? match[2] ?? match[3] ?? match[4]
    if (text === undefined) return tokens
    const type = match[1]
      ? 'String'
      : match[2]
        ? typeOfWord(text)
        : match[3]
          ? 'Number'
          : text === '='
            ? 'AssignOp'
            : text === '-'
              ? 'ArithOp'
              : text
    const end = offset + TOKEN.lastIndex
    tokens.push({ type, start: end - text.length, end, children: [] })
  }
  return undefined
}

const typeOfWord = (word: string): string =>
  RESERVED.has(word) ? word : word === 'True' || word === 'False' ? 'Boolean' : 'VariableName'

const branch = (type: string, children: PythonNode[]): PythonNode => ({
  type,
  start: children[0]?.start ?? 0,
  end: children[children.length - 1]?.end ?? 0,
  children,
})

class PlainReader {
  #at = 0
  #depth = 0

  constructor(private readonly tokens: PythonNode[]) {}

  statement(): PythonNode | undefined {
    const { tokens } = this
    if (tokens[0]?.type === 'import' || tokens[0]?.type === 'from')
      return isPlainImport(tokens) ? branch('ImportStatement', tokens) : undefined
    const keyword = this.#take('return')
    const parts = keyword ? [keyword] : []
    if (!this.#expressionInto(parts)) return undefined
    const isAssignment = !keyword && this.#takeInto(parts, 'AssignOp')
    if ((isAssignment && !this.#expressionInto(parts)) || this.#at < tokens.length) return undefined
    return branch(keyword ? 'ReturnStatement' : isAssignment ? 'AssignStatement' : 'ExpressionStatement', parts)
  }

  #take(type: string): PythonNode | undefined {
    return this.tokens[this.#at]?.type === type ? this.tokens[this.#at++] : undefined
  }

  #takeInto(parts: PythonNode[], type: string): boolean {
    const token = this.#take(type)
    if (token) parts.push(token)
    return token !== undefined
  }

  #expressionInto(parts: PythonNode[]): boolean {
    let node = this.#atom()
    while (node) {
      const dot = this.#take('.')
      if (dot) {
        const name = this.#take('VariableName')
        node = name && branch('MemberExpression', [node, dot, { ...name, type: 'PropertyName' }])
      } else if (this.tokens[this.#at]?.type === '(') {
        const list = this.#list('ArgList')
        node = list && branch('CallExpression', [node, list])
      } else return parts.push(node) > 0
    }
    return false
  }

  #atom(): PythonNode | undefined {
    const type = this.tokens[this.#at]?.type ?? ''
    const collection = COLLECTIONS.get(type)
    if (collection) return this.#list(collection)
    const parts: PythonNode[] = []
    if (this.#takeInto(parts, 'ArithOp')) {
      const isNumber = this.#takeInto(parts, 'Number') && !['.', '('].includes(this.tokens[this.#at]?.type ?? '')
      return isNumber ? branch('UnaryExpression', parts) : undefined
    }
    while (this.#takeInto(parts, 'String'));
    if (parts.length > 0) return parts.length === 1 ? parts[0] : branch('ContinuedString', parts)
    return this.#take('VariableName') ?? this.#take('Number') ?? this.#take('Boolean') ?? this.#take('None')
  }

  #list(type: string): PythonNode | undefined {
    const opening = this.tokens[this.#at++]
    if (!opening || ++this.#depth > MAX_DEPTH) return undefined
    const [parts, closing] = [[opening], CLOSING[opening.type] ?? '']
    while (!this.#takeInto(parts, closing)) {
      const isKeyword = type === 'ArgList' && this.tokens[this.#at + 1]?.type === 'AssignOp'
      if (isKeyword && !(this.#takeInto(parts, 'VariableName') && this.#takeInto(parts, 'AssignOp'))) return undefined
      if (type === 'DictionaryExpression' && !(this.#expressionInto(parts) && this.#takeInto(parts, ':')))
        return undefined
      if (!this.#expressionInto(parts)) return undefined
      if (!this.#takeInto(parts, ',') && this.tokens[this.#at]?.type !== closing) return undefined
    }
    this.#depth--
    return branch(type === 'TupleExpression' && parts.length === 3 ? 'ParenthesizedExpression' : type, parts)
  }
}

const NAMES = String.raw`N(?:\.N)*(?:asN)?(?:,N(?:\.N)*(?:asN)?)*`
const PLAIN_IMPORT = new RegExp(String.raw`^(?:from\.?N(?:\.N)*)?import(?:${NAMES}|\(${NAMES},?\))$`)

const isPlainImport = (tokens: PythonNode[]): boolean =>
  PLAIN_IMPORT.test(tokens.map(({ type }) => (type === 'VariableName' ? 'N' : type)).join(''))
