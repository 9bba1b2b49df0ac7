import { chmodSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { type BuildOptions, type Plugin, build } from 'esbuild'
import { writeManual } from './manual'
import { writeRulePages } from './rule-pages'
import { saveBytecode } from './bytecode'
import { VALIDATOR_SUFFIX, compileValidator } from './validator.mjs'

/** Libraries that most runs never use. Each gets a file of its own, since unused code still costs time at start. */
const LOADED_ON_DEMAND = [
  'vscode-languageserver/node',
  'vscode-json-languageservice',
  './mcp-library',
  './jszip',
  'yauzl',
  'cross-spawn',
  'http-proxy-agent',
  'https-proxy-agent',
  'smol-toml',
  'diff',
  '@lezer/python',
  'unbash',
  'yaml',
]

const validators: Plugin = {
  name: 'validators',
  setup(plugin) {
    plugin.onResolve({ filter: /\?validator$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -VALIDATOR_SUFFIX.length)),
      suffix: VALIDATOR_SUFFIX,
    }))
    plugin.onLoad({ filter: /\.schema\.json$/ }, ({ path, suffix }) =>
      suffix === VALIDATOR_SUFFIX ? { contents: compileValidator(path), loader: 'js' } : undefined,
    )
  },
}

const vendorFile = (library: string): string => `vendor/${library.replace(/\W+/g, '-').replace(/^-/, '')}`

/** Notes in `used` where each one's entry lies. */
function vendored(used: Record<string, string>): Plugin {
  return {
    name: 'vendored',
    setup(plugin) {
      plugin.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
        if (!LOADED_ON_DEMAND.includes(path)) return undefined
        used[vendorFile(path)] = path.startsWith('.') ? resolve(resolveDir, path) : path
        return { path: `./${vendorFile(path)}.js`, external: true }
      })
    },
  }
}

export async function bundle(): Promise<void> {
  rmSync('dist', { recursive: true, force: true })
  const common: BuildOptions = {
    bundle: true,
    platform: 'node',
    target: 'node20',
    // The JSON libraries' default builds load their parts in a way that a bundler cannot follow.
    mainFields: ['module', 'main'],
    supported: { 'dynamic-import': false },
    minify: true,
    outdir: 'dist',
    logLevel: 'warning',
  }
  const used: Record<string, string> = {}
  await Promise.all([
    build({ ...common, entryPoints: { skillwright: 'server/src/cli/launcher.ts' } }),
    build({
      ...common,
      entryPoints: { engine: 'server/src/cli/main.ts' },
      plugins: [validators, vendored(used)],
    }),
    build({ ...common, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] }),
    build({
      ...common,
      entryPoints: {
        preview: 'client/src/preview/page/main.ts',
        'connection-test': 'client/src/connector/page/main.ts',
      },
      platform: 'browser',
      target: 'es2022',
    }),
  ])
  await build({ ...common, entryPoints: used })
  chmodSync('dist/skillwright.js', 0o755)
  writeRulePages()
  writeManual('dist/manual')
  await saveBytecode()
}
