#!/usr/bin/env node
// Starts the engine without compiling it again, where that can be done.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'

const loadWithNode = Module.createRequire(__filename)

if ('enableCompileCache' in Module) {
  ;(Module.enableCompileCache as () => void)()
  loadWithNode('./engine.js')
} else loaderOfSavedBytecode()('./engine.js')

/** Node 20 has no compile cache of its own, so the build saves one for the engine and for each library beside it. */
function loaderOfSavedBytecode(): (name: string) => unknown {
  const modules = new Map<string, { exports: unknown }>()
  return function load(name) {
    if (!name.startsWith('./')) return loadWithNode(name) as unknown
    const known = modules.get(name)
    if (known) return known.exports
    const [file, module] = [join(__dirname, name), { exports: {} }]
    modules.set(name, module)
    const start = compile(file).runInThisContext() as (...scope: unknown[]) => void
    start(module.exports, load, module, file, dirname(file))
    return module.exports
  }
}

function compile(file: string): Script {
  const cache = file.replace(/\.js$/, `-${process.version}-${process.arch}.cache`)
  const source = readFileSync(file)
  // V8 compares only the length of the source, so the cache ends with the source that it was compiled from.
  const saved = existsSync(cache) ? readFileSync(cache) : undefined
  const isCurrent = saved?.subarray(-source.length).equals(source)
  const script = new Script(`(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`, {
    filename: file,
    cachedData: isCurrent ? saved?.subarray(0, -source.length) : undefined,
  })
  if (process.env.SKILLWRIGHT_SAVE_BYTECODE)
    process.on('exit', () => writeFileSync(cache, Buffer.concat([script.createCachedData(), source])))
  return script
}
