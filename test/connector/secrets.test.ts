import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { finishDraft } from '../../server/src/connector/clients/finish-draft'
import { readConnector } from '../../server/src/connector/connector'
import { checkConnector } from '../../server/src/connector/load-connector'
import { builtInsWith } from '../../server/src/core/built-ins'
import { automaticFix } from '../../server/src/core/diagnostic'
import { EMPTY_CATALOG } from '../../server/src/core/package'
import { applyEdits } from '../../server/src/core/source-text'
import { MemoryFile } from '../../server/src/files/tree-file'
import { FAKE_TOKEN } from '../support/samples'
import { SECRET, local, remote } from './samples'

const KEY = 'Vq3Zt8Lw1Rk6Bn4Xd9Hs2Mf7'
const builtIns = builtInsWith()
const read = (text) => readConnector('/t.json', new MemoryFile(text))
const faultsOf = (text) => checkConnector(read(text), { targets: [], builtIns, catalog: EMPTY_CATALOG }).diagnostics
const codes = (text) => faultsOf(text).map(({ code }) => code.replace('connector/', ''))
const imported = (text) => finishDraft(JSON.parse(text), { builtIns, from: '/', to: '/' })

function fixed(text) {
  for (let round = 0; round < 20; round++) {
    const fix = faultsOf(text).map(automaticFix).find(Boolean)
    if (!fix) break
    text = applyEdits(text, fix.edits)
  }
  return text
}
const commandOf = ([command, ...args]) => local({ command, args })
const bash = (line) => ['bash', '-c', line]

describe('a secret in a command', () => {
  it.each([
    [['x', '-pS3cret!', 'a'], ['x', 'a'], ['PASSWORD']],
    [['x', '{"password":1234,"a":1}'], ['x', '{"a":1}'], ['PASSWORD']],
    [['x', `{apiKey: "${SECRET}", a: 1}`], ['x', '{a: 1}'], ['API_KEY']],
    [['x', 'mysql://me:p@ss/w@db/a'], ['x', 'mysql://db/a'], ['MYSQL_PASSWORD']],
    [['x', 'me/swordfish@db:1521/a'], ['x', 'db:1521/a'], ['DATABASE_PASSWORD']],
    [['x', 'jdbc:oracle:thin:me/swordfish@//db:1521/a'], ['x', 'jdbc:oracle:thin:@//db:1521/a'], ['DATABASE_PASSWORD']],
    [['x', 'jdbc:oracle:oci:me/sword@fish@lab'], ['x', 'jdbc:oracle:oci:@lab'], ['DATABASE_PASSWORD']],
    [['x', '--passcode', 'swordfish', '-v'], ['x', '-v'], ['PASSCODE']],
    [['java', '-Dlab.password=a', 'x'], ['java', 'x'], ['LAB_PASSWORD']],
    [['x', '--key', KEY, '-v'], ['x', '-v'], ['KEY']],
    [['x', '--read-only', FAKE_TOKEN], ['x', '--read-only'], ['GITHUB_TOKEN']],
    [['x', `--lab=${FAKE_TOKEN}`, 'a'], ['x', 'a'], ['LAB']],
    [['x', '--password', 'two words', 'a'], ['x', 'a'], ['PASSWORD']],
    [['mysql-mcp', '-u', 'root', '-pswordfish', 'lab'], ['mysql-mcp', '-u', 'root', 'lab'], ['PASSWORD']],
    [['docker', '-e', `OPENAI_KEY=${KEY}`, 'a'], ['docker', '-e', 'OPENAI_KEY', 'a'], ['OPENAI_KEY']],
    [['docker', `--env=DB=mysql://me:${SECRET}@db/a`], ['docker', '--env=DB'], ['DB']],
    [['docker', '-e', 'LAB_KEY=swordfish', 'a'], ['docker', '-e', 'LAB_KEY', 'a'], ['LAB_KEY']],
    [['docker', '-e', 'API_TOKEN=${MINE}'], ['docker', '-e', 'API_TOKEN'], ['API_TOKEN']],
    [['env', `API_KEY=${SECRET}`, 'x'], ['env', 'x'], ['API_KEY']],
    [['x', `{"a":1,"apiKey":"${SECRET}"}`], ['x', '{"a":1}'], ['API_KEY']],
    [['x', `"{\\"apiKey\\":\\"${SECRET}\\",\\"a\\":1}"`], ['x', '"{\\"a\\":1}"'], ['API_KEY']],
    [['x', 'Server=db;Password=a b&c;User Id=me'], ['x', 'Server=db;User Id=me'], ['PASSWORD']],
    [['x', `Server=db;Pwd=${SECRET}`], ['x', 'Server=db'], ['PASSWORD']],
    [['x', `db:6379,password=${SECRET},ssl=true`], ['x', 'db:6379,ssl=true'], ['PASSWORD']],
    [['x', `host=db password=${SECRET} user=me`], ['x', 'host=db user=me'], ['PASSWORD']],
    [
      ['x', `postgresql://me:${SECRET}@db/a`],
      ['x', 'postgresql://db/a'],
      ['PGUSER', 'PGPASSWORD'],
    ],
    [['x', `https://a.example/?labApiKey=${SECRET}&v=1`], ['x', 'https://a.example/?v=1'], ['LAB_API_KEY']],
    [bash(`API_KEY=${SECRET} node a.mjs`), bash('node a.mjs'), ['API_KEY']],
    [bash(`AUTH_TOKEN='a b' x --url http://a.example`), bash('x --url http://a.example'), ['AUTH_TOKEN']],
    [bash(`export API_KEY="${SECRET}" && x`), bash('export API_KEY && x'), ['API_KEY']],
    [bash(`x --api-key ${SECRET} -v`), bash('x --api-key "$API_KEY" -v'), ['API_KEY']],
    [bash(`x '{"token":"${SECRET}"}'`), bash(`x '{"token":"'"$TOKEN"'"}'`), ['TOKEN']],
    [bash(`x "Server=db;Password=${SECRET};"`), bash('x "Server=db;Password=${PASSWORD};"'), ['PASSWORD']],
    [['cmd', '/c', `set "API_KEY=${SECRET}" && x`], ['cmd', '/c', 'x'], ['API_KEY']],
    [['cmd', '/c', 'set', `API_KEY=${SECRET}`, '&&', 'x'], ['cmd', '/c', 'x'], ['API_KEY']],
    [['cmd', '/c', 'npx', 'x', '--api-key', SECRET], ['cmd', '/c', 'npx', 'x'], ['API_KEY']],
    [['pwsh', '-Command', `$env:API_KEY = '${SECRET}'; x`], ['pwsh', '-Command', 'x'], ['API_KEY']],
    [['pwsh', '-Command', `$Env:API_KEY = "${SECRET}"; x`], ['pwsh', '-Command', 'x'], ['API_KEY']],
    [['x', `Server=db; Password = ${SECRET}; Database=a`], ['x', 'Server=db; Database=a'], ['PASSWORD']],
    [['x', `host = db password = ${SECRET} user = me`], ['x', 'host = db user = me'], ['PASSWORD']],
    [['mcp-proxy', '-H', 'X-API-Key', SECRET, 'a'], ['mcp-proxy', 'a'], ['X_API_KEY']],
    [['mcp-proxy', '--headers', 'Authorization', `Bearer ${SECRET}`, 'a'], ['mcp-proxy', 'a'], ['AUTHORIZATION']],
    [['mcp-proxy', '-e', 'LAB_TOKEN', SECRET, 'a'], ['mcp-proxy', 'a'], ['LAB_TOKEN']],
    [['sshpass', '-p', 'swordfish', 'ssh', '-p', '22'], ['sshpass', 'ssh', '-p', '22'], ['PASSWORD']],
    [['x', '--creds', 'me:Zq7fish2Xk', 'a'], ['x', 'a'], ['CREDS']],
    [['docker', '--env=NEO4J_AUTH=neo4j/Zq7hunter2Xk'], ['docker', '--env=NEO4J_AUTH'], ['NEO4J_AUTH']],
    [['x', '--password', 'swordfish.py', 'a'], ['x', 'a'], ['PASSWORD']],
    [['redis-cli', '-p', '6379', '-a', 'swordfish', 'a'], ['redis-cli', '-p', '6379', 'a'], ['PASSWORD']],
    [bash('redis-cli -a swordfish ping; ls -a data'), bash('redis-cli -a "$PASSWORD" ping; ls -a data'), ['PASSWORD']],
    [['sqlcmd', '-Pswordfish', '-S', 'db'], ['sqlcmd', '-S', 'db'], ['PASSWORD']],
    [['sqlcmd', '-S', 'db', '-P', 'swordfish'], ['sqlcmd', '-S', 'db'], ['PASSWORD']],
    [['sqlplus', '-S', 'me/swordfish@lab'], ['sqlplus', '-S', 'lab'], ['DATABASE_PASSWORD']],
    [['sqlplus', 'me/swordfish@db:1521/a'], ['sqlplus', 'db:1521/a'], ['DATABASE_PASSWORD']],
    [['x', '--dsn', 'me/swordfish@lab'], ['x', '--dsn', 'lab'], ['DATABASE_PASSWORD']],
    [
      ['docker', '-e', 'DB_CONNECTION_STRING=me/swordfish@lab'],
      ['docker', '-e', 'DB_CONNECTION_STRING'],
      ['DB_CONNECTION_STRING'],
    ],
  ])('goes from %j, by a fix and by import, and nothing else does', (before, after, environment) => {
    const text = commandOf(before)
    const expected = { ...JSON.parse(commandOf(after)), required_secrets: { environment } }
    expect(codes(text)).toHaveLength(1)
    expect(JSON.parse(fixed(text))).toEqual(expected)
    expect(JSON.parse(imported(text).text)).toEqual(expected)
  })

  it.each([
    [['docker', 'run', '-p', '8080:80', '-p8081:81', '-e', 'SORT_KEY=sample_id', '-e', 'AUTH=none', 'a']],
    [['npx', '-p', 'lab', 'x', '-u', 'me', 'lab/x@1.2.3']],
    [['npx', '-p', 'lab-server', '-port', '80', '-path', 'x', '--key', 'id', '--authentication', 'azcli']],
    [['x', '--project-ref', 'k3j9d8s7a6f5g4h3j2k1', `--folder=${KEY}`, '--ssl-key', 'certs/lab.pem']],
    [['uvx', '--from', `git+https://a.example/lab/x@${'3fa9'.repeat(10)}`, 'Qwen2.5-Coder-32B-Instruct']],
    [['docker', '-e', 'GOOGLE_APPLICATION_CREDENTIALS=/keys/lab.json', `lab@sha256:${'3fa9'.repeat(16)}`]],
    [bash('API_KEY=$(op read lab) x --password "$DB_PASSWORD" --root $HOME')],
    [['cmd', '/c', 'npx', 'x', '%APPDATA%']],
    [['docker', 'run', '-e', 'LAB_TOKEN', 'lab/mcp-proxy', '--pass', '2']],
    [['x', '--filter', 'key = sample_id', '-H', 'localhost', 'serve']],
    [['x', 'ACGTTGCAACGTTGCAACGTTGCAACGT']],
    [['docker', 'run', '-a', 'stdin', 'redis-cli', '-h', 'db']],
    [['docker', 'run', '-i', '--name', 'sqlcmd', '-P', 'lab/mssql']],
    [['sqlplus', 'user/password@alias']],
    [bash('redis-cli ping|grep -ai PONG && exec lab-server')],
    [bash('redis-cli ping\nls -a data')],
    [['docker', 'run', '-e', 'HIGH_PASS=0.1', '-e', 'LOW_PASS=40Hz', 'lab']],
    [['npx', 'redis-cli-mcp', '-a', 'readers', 'lab/tools@main']],
    [bash('redis-cli -a "$REDIS_PASSWORD" ping && sqlplus /@lab @sql/start.sql')],
  ])('is not seen in %j', (words) => expect(codes(commandOf(words))).toEqual([]))

  it.each([
    ['redis-cli', ['-a', 'swordfish']],
    ['sqlplus', ['me/swordfish@lab']],
    ['sshpass', ['-p', 'swordfish']],
    ['mysql', ['-pswordfish']],
  ])('is not shown where "args" stands before the command %s', (command, args) => {
    const faults = faultsOf(JSON.stringify({ args, ...JSON.parse(local({ command })) }, null, 2))
    expect(faults).toHaveLength(1)
    expect(JSON.stringify(faults)).not.toContain('swordfish')
  })

  it.each(['"--password,', '"--password”,', '"--password";', '"--password"",'])(
    'is masked after the slip %s',
    (slip) => {
      const { masked } = read(commandOf(['x', '--password', 'swordfish']).replace('"--password",', slip)).document
        .source
      expect(masked).toContain('"*********"')
    },
  )
})

describe.each([
  ['as a file holds it', (key) => key],
  ['with no last line break', (key) => key.trimEnd()],
  ['with CRLF', (key) => key.replaceAll('\n', '\r\n')],
  ['with its line breaks escaped', (key) => key.replaceAll('\n', '\\n')],
])('a private key %s', (_, spell) => {
  const key = spell(generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString())
  it.each([
    ['alone', ['x', key, 'a'], ['x', 'a'], 'PRIVATE_KEY'],
    ['after a flag', ['x', '--private-key', key, 'a'], ['x', 'a'], 'PRIVATE_KEY'],
    ['joined to a flag', ['x', `--identity=${key}`, 'a'], ['x', 'a'], 'IDENTITY'],
    ['in a variable', ['docker', '-e', `LAB_PEM=${key}`, 'a'], ['docker', '-e', 'LAB_PEM', 'a'], 'LAB_PEM'],
    ['in a shell line', bash(`x --pem "${key}" -v`), bash('x --pem "${PRIVATE_KEY}" -v'), 'PRIVATE_KEY'],
  ])('goes with its END line: %s', (_, before, after, variable) => {
    const expected = { ...JSON.parse(commandOf(after)), required_secrets: { environment: [variable] } }
    expect(JSON.parse(fixed(commandOf(before)))).toEqual(expected)
    expect(JSON.parse(imported(commandOf(before)).text)).toEqual(expected)
  })
})

describe("a password in a Git repository's address", () => {
  const address = `git+https://me:${SECRET}@a.example/lab/x`
  const notesOn = (words) =>
    imported(commandOf(words))
      .notes.map(({ message }) => message)
      .join(' ')

  it('becomes a variable, with a note that Git does not read it', () => {
    expect(notesOn(['uvx', '--from', address, 'x'])).toBe(
      'Left out the password in a URL. Each user is asked for GIT_HTTPS_PASSWORD instead. Git does not read that variable, so take GIT_HTTPS_PASSWORD out of required_secrets. If the repository is private, each user must sign in to it with Git on their own computer.',
    )
  })

  it('gets no such note where a shell fills it in, and neither does another address', () => {
    expect(notesOn(bash(`uvx --from ${address} x`))).toMatch(/asked for GIT_HTTPS_PASSWORD instead\.(?!.*Git does)/)
    expect(notesOn(['x', address.replace('git+', '')])).toContain('instead. Check that the server reads it')
  })
})

it('asks for two secrets of a shell line under two names', () => {
  const { args } = JSON.parse(imported(commandOf(bash(`a --token ${SECRET} | b --token ${KEY}`))).text)
  expect(args[1]).toBe('a --token "$TOKEN" | b --token "$TOKEN_2"')
})

describe('a secret elsewhere', () => {
  const headers = (...names) => ({ required_secrets: { headers: names } })
  it.each([
    [
      remote({ url: `https://a.example/?labApiKey=${SECRET}` }),
      remote({ url: 'https://a.example/', ...headers('X-Api-Key') }),
    ],
    [
      remote({ url: `https://a.example/?v=1&t=${FAKE_TOKEN}` }),
      remote({ url: 'https://a.example/?v=1', ...headers('Authorization') }),
    ],
    [remote({ url: `https://a.example/s/${KEY}/mcp` }), remote({ url: 'https://a.example/s/${API_KEY}/mcp' })],
    [local({ description: `Use ${FAKE_TOKEN} here.` }), local({ description: 'Use here.' })],
    [remote(headers(`Bearer ${FAKE_TOKEN}`)), remote(headers('Authorization'))],
    [remote(headers('X-Lab', FAKE_TOKEN)), remote(headers('X-Lab'))],
    [
      local({ required_secrets: { environment: [FAKE_TOKEN, 'A'] } }),
      local({ required_secrets: { environment: ['A'] } }),
    ],
    [
      commandOf(['npx', 'mcp-remote', 'https://freezer.example/mcp', '--header', `X-Api-Key: ${SECRET}`]),
      remote(headers('X-Api-Key')),
    ],
  ])('has a fix: %#', (before, after) => expect(JSON.parse(fixed(before))).toEqual(JSON.parse(after)))

  it('is not made into a name', () => {
    expect(JSON.parse(fixed(local({ name: FAKE_TOKEN, display_name: 'Lab Notes' }))).name).toBe('lab-notes')
    expect(JSON.parse(fixed(local({ name: FAKE_TOKEN, display_name: FAKE_TOKEN }))).name).toBe('connector')
  })

  it('is not seen in a sentence', () => {
    expect(codes(local({ description: 'Password: ask the lab. Pass --token to it, or a Bearer token.' }))).toEqual([])
  })

  it('is kept, with a warning, where it may as well be an identifier', () => {
    const text = remote({ url: 'https://a.example/3f2b8c1e-7d4a-4e9b-a6c5-0d1e2f3a4b5c/mcp' })
    expect(imported(text)).toEqual({ text, notes: [{ message: expect.stringContaining('may be a secret') }] })
    expect(fixed(text)).toBe(text)
  })
})

describe('a placeholder', () => {
  it.each(['${workspaceFolder}/a.js', '${CLAUDE_PLUGIN_ROOT}/a.js', '$HOME/notes', '%APPDATA%\\a', '<your folder>'])(
    'such as %s is a warning',
    (argument) => {
      expect(faultsOf(local({ args: [argument] }))).toMatchObject([
        { code: 'connector/unfilled-placeholder', message: expect.stringContaining('Write the real value') },
      ])
    },
  )

  it("of a client's is a warning in a shell line too", () => {
    expect(codes(commandOf(bash('node ${CLAUDE_PLUGIN_ROOT}/a.js')))).toEqual(['unfilled-placeholder'])
  })

  it.each([
    local({ args: ['${LAB_TOKEN}'] }),
    local({ args: ['--key', '${LAB}'] }),
    local({ args: ['--key', 'YOUR_KEY_HERE'] }),
    remote({ url: 'https://a.example/${API_KEY}/mcp' }),
    remote({ url: 'https://a.example/?labApiKey=${input:lab}' }),
  ])('for a secret is never to be typed over: %#', (text) => {
    expect(faultsOf(text)).toMatchObject([{ message: expect.stringContaining('do not write the value here') }])
    expect(JSON.stringify(imported(text).notes)).not.toContain('real value')
  })
})

it('never lets a planted secret survive an import, a fix or a report, and keeps the other words', () => {
  const run = (alphabet, length) =>
    fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length })
  const key = fc
    .tuple(run('BDFHKMQ', 3), run('bdfgkmqz', 9), run('2579', 2), run('gjkqwzBKQ2579', 22))
    .map(([a, b, c, d]) => `${a}${c[0]}${b}${c[1]}q${d}`)
  const secret = fc.oneof(
    key,
    key.map((text) => `ghp_${text.slice(0, 36)}`),
  )
  const name = fc.constantFrom('API_KEY', 'OPENAI_KEY', 'DB_PASSWORD', 'AUTH_TOKEN', 'LAB_SECRET')
  const plant = fc.constantFrom(
    (s) => [s],
    (s) => ['--key', s],
    (s) => ['--api-key', s],
    (s) => [`--token=${s}`],
    (s) => [`-p${s}`],
    (s) => ['-u', `me:${s}`],
    (s) => ['-H', `X-Api-Key:${s}`],
    (s, n) => ['-e', `${n}=${s}`],
    (s) => [`{"kept":"json","apiKey":"${s}"}`],
    (s) => [`Server=kept;Password=${s};`],
    (s) => [`mysql://me:${s}@kept.example/a`],
    (s) => [`https://kept.example/?labApiKey=${s}`],
    (s) => [`https://kept.example/${s}/mcp`],
  )
  const words = fc.array(fc.constantFrom('serve', '--read-only', '--root=notes', '-y', 'lab@1.2.3', '--verbose'), {
    maxLength: 3,
  })
  const planting = fc.record({ secret, name, plant, after: words })
  const quoted = (word) => (/^[\w=@.:/-]+$/.test(word) ? word : `'${word}'`)

  fc.assert(
    fc.property(
      words,
      fc.array(planting, { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      (first, plantings, inShell) => {
        const args = [
          ...first,
          ...plantings.flatMap(({ secret, name, plant, after }) => [...plant(secret, name), ...after]),
        ]
        const [{ name, secret }] = plantings
        const text = commandOf(inShell ? bash(`${name}=${secret} x ${args.map(quoted).join(' ')}`) : ['x', ...args])
        const others = [...first, ...plantings.flatMap(({ after }) => after)]
        const result = imported(text)
        const report = faultsOf(text).map(({ message, excerpt, fixes }) => [
          message,
          excerpt,
          fixes.map(({ title }) => title),
        ])

        // The app refuses a shell line that names such a header, whatever its value, so that one stays a draft.
        if (!inShell || !args.includes('-H')) expect(result.fault).toBeUndefined()
        for (const { secret } of plantings) {
          expect(JSON.stringify([result, fixed(text), report]).toLowerCase()).not.toContain(
            secret.slice(-16).toLowerCase(),
          )
        }
        for (const after of [result.text, fixed(text)]) {
          const line = (JSON.parse(after).args ?? []).join(' ')
          expect(line.split(' ').filter((word) => others.includes(word))).toEqual(others)
          expect(line.match(/kept/g)).toEqual(args.join(' ').match(/kept/g))
        }
      },
    ),
    { endOnFailure: true },
  )
})

it.each([
  '"--config", "{"password": "swordfish"}"',
  '"-c", "lab --password "swordfish" -v"',
  '"--password": "swordfish"',
  '"--password" = "swordfish"',
  '"--password", // the database\n"swordfish"',
])('masks the password in the broken list %s', (items) =>
  expect(read(commandOf(['x', 'ITEMS']).replace('"ITEMS"', items)).document.source.masked).not.toContain('swordfish'),
)
