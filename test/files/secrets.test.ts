import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { findSecrets, maskSecrets } from '../../server/src/core/secrets'
import { SecretScanner } from '../../server/src/files/secret-scanner'
import { check } from '../support/check'
import { FAKE_TOKEN, frontmatter, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString()

it.each([
  ['a private key', KEY],
  ['a private key', JSON.stringify({ private_key: KEY })],
  ['a private key', KEY.replaceAll('\n', '\r\n    ')],
  ['a private key', KEY.replaceAll('\n', '\\n" +\n  "')],
  ['a private key', KEY.replace('\n', '\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n')],
  ['a GitHub token', `line\\n${FAKE_TOKEN}`],
  ['a GitHub token', `record${FAKE_TOKEN}`],
  ['a GitHub token', `token=${FAKE_TOKEN}`],
  ['an AWS access key', ['AKIA', 'Q3ZB7XJ2MN4P5RST'].join('')],
])('finds %s', (kind, text) => expect(findSecrets(text).map((secret) => secret.kind)).toEqual([kind]))

it.each([
  `${KEY.split('\n')[0]}\n...\n${KEY.split('\n')[2]}`,
  ['AKIA', 'IOSFODNN7EXAMPLE'].join(''),
  `ghp_${'x'.repeat(36)}`,
  ['AKIA', 'GLEQDMVKRSTPWYFH'].join(''),
  `task-${'a1'.repeat(24)}`,
])('passes over %j', (text) => expect(findSecrets(text)).toEqual([]))

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-16LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-32LE': (text) => Buffer.from(Uint32Array.from(text, (letter) => letter.codePointAt(0)).buffer),
  'UTF-32BE': (text) => ENCODINGS['UTF-32LE'](text).swap32(),
}

it.each(Object.keys(ENCODINGS))('finds a secret once in %s, among any other bytes', (encoding) => {
  const secrets = fc.constantFrom(KEY, FAKE_TOKEN, ['AKIA', 'Q3ZB7XJ2MN4P5RST'].join(''))
  const noise = fc.uint8Array({ maxLength: 40 })
  fc.assert(
    fc.property(noise, secrets, fc.constantFrom('', ' 密钥'), (before, secret, after) => {
      const bytes = Buffer.concat([before, ENCODINGS[encoding](`密 ${secret}${after}`)])
      expect(SecretScanner.scan([bytes], bytes.length).map(({ kind }) => kind)).toEqual([findSecrets(secret)[0].kind])
      expect(maskSecrets(bytes.toString()).replaceAll('\0', '')).not.toContain(secret.slice(4, 20))
    }),
  )
})

it('masks a token that was made into a name, and no ordinary name', () => {
  expect(maskSecrets(FAKE_TOKEN.toLowerCase().replace('_', '-').slice(0, 30))).toBe('*'.repeat(30))
  const names = 'github-pat-rotation-helper hf-stablediffusion3 task-decomposition-planner asia-pacific-economics-2024'
  expect(maskSecrets(names)).toBe(names)
})

it('finds a token that lies across two chunks, once', () => {
  const chunks = [`${' '.repeat(50_000)}${FAKE_TOKEN.slice(0, 9)}`, `${FAKE_TOKEN.slice(9)} `, 'more'].map((text) =>
    Buffer.from(text),
  )
  expect(SecretScanner.scan(chunks, Buffer.concat(chunks).length)).toEqual([
    { kind: 'a GitHub token', byteOffset: 50_000 },
  ])
})

it.each(Object.keys(ENCODINGS))('finds the same in %s wherever the chunks are cut', (encoding) => {
  const padding = fc.nat(600).map((length) => 'a b '.repeat(length).slice(0, length))
  const cuts = fc.array(fc.nat(3000), { minLength: 1, maxLength: 6 })
  fc.assert(
    fc.property(padding, fc.constantFrom(KEY, FAKE_TOKEN), cuts, (around, secret, places) => {
      const bytes = ENCODINGS[encoding](`${around} ${secret} ${around}`)
      const ends = [0, ...places.map((place) => place % bytes.length).sort((a, b) => a - b), bytes.length]
      const chunks = ends.slice(1).map((end, index) => bytes.subarray(ends[index], end))
      expect(SecretScanner.scan(chunks, bytes.length).map(({ kind }) => kind)).toEqual([findSecrets(secret)[0].kind])
    }),
    { numRuns: 500 },
  )
})

it.each(Object.keys(ENCODINGS))('finds a key in %s whose headers end one long chunk', (encoding) => {
  const [begin, ...rest] = KEY.split('\n')
  const headers = `Comment: ${'a b '.repeat(19)}\n`.repeat(3)
  const filler = 'a b '.repeat(3000)
  const before = `${filler}${begin}\n${headers}`
  const bytes = ENCODINGS[encoding](`${before}${rest.join('\n')} ${filler}`)
  const cut = ENCODINGS[encoding](before).length
  const found = SecretScanner.scan([bytes.subarray(0, cut), bytes.subarray(cut)], bytes.length)
  expect(found.map(({ kind }) => kind)).toEqual(['a private key'])
})

it('finds in bytes what it finds in text, wherever a token lies', () => {
  const body = 'q7Zk2Lm9Xc4Vb8Nn1Rt5Yw3Ua6Sd0Fg2Hj4Kq7Zk2Lm9Xc4Vb8Nn1Rt5Yw3Ua6Sd0Fg2Hj4K'
  const prefixes = [
    'ghp_',
    'github_pat_',
    'glpat-',
    'sk-ant-api03-',
    'sk-proj-',
    'rk_live_',
    'xoxb-123456-',
    'pypi-AgE',
  ]
  const exact = [['AKIA', 'Q3ZB7XJ2MN4P5RST'].join(''), `AIza${body.slice(0, 35)}`, `hf_${body.slice(0, 34)}`]
  const tokens = [KEY, ...exact, ...prefixes.map((prefix) => prefix + body)]
  const filler = fc.string({ unit: fc.constantFrom(...'aaaaaaa-_ .'), maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(filler, fc.constantFrom(...tokens), filler, (before, token, after) => {
      const text = `${before}=${token} ${after}`.trimEnd()
      expect(SecretScanner.scan([Buffer.from(text)], text.length)).toEqual([
        { kind: findSecrets(token)[0].kind, byteOffset: before.length + 1 },
      ])
    }),
    { numRuns: 1000 },
  )
})

it('finds one past the part of a file that is read as text', () => {
  const { faults } = check({
    'count/SKILL.md': skillText(),
    'count/log.txt': { repeat: 'a line\n', times: 800_000, after: FAKE_TOKEN },
  })
  expect(faults).toEqual(['warning files/secret'])
})

it('prints a secret in no form of report', () => {
  const box = sandbox({
    'count/SKILL.md': frontmatter(`name: count\ndescription: Use ${FAKE_TOKEN} when: given`),
    'plot/SKILL.md': frontmatter(`name: plot\ndescription: Use ${FAKE_TOKEN} #1`),
    'plot/key.pem': KEY,
  })
  for (const flags of [
    [],
    ['--diff', '--unsafe-fixes'],
    ...['json', 'sarif', 'github'].map((format) => ['--format', format]),
  ]) {
    const { stdout, stderr } = box.run('check', ...flags)
    expect(stdout).toContain('SKILL.md')
    expect(stdout + stderr).not.toContain(FAKE_TOKEN.slice(-16))
    expect(stdout + stderr).not.toContain(KEY.split('\n')[1].slice(-16))
  }
})
