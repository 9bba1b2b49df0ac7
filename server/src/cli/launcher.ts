#!/usr/bin/env node
// Starts the engine without compiling it again, where that can be done.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { join } from 'node:path'
import { Script } from 'node:vm'

const engine = join(__dirname, 'engine.js')

if ('enableCompileCache' in Module) {
  ;(Module.enableCompileCache as () => void)()
  Module.createRequire(__filename)(engine)
} else startFromSavedBytecode()

/** Node 20 has no compile cache of its own, so the build saves one. */
function startFromSavedBytecode(): void {
  const file = join(__dirname, `engine-${process.version}-${process.arch}.cache`)
  const source = readFileSync(engine)
  // V8 compares only the length of the source, so the file starts with the source that it was compiled from.
  const saved = existsSync(file) ? readFileSync(file) : undefined
  const isCurrent = saved?.subarray(0, source.length).equals(source)
  const script = new Script(`(function (require, __filename, __dirname) {${source.toString()}\n})`, {
    filename: engine,
    cachedData: isCurrent ? saved?.subarray(source.length) : undefined,
  })
  if (process.env.SKILLWRIGHT_SAVE_BYTECODE)
    process.on('exit', () => writeFileSync(file, Buffer.concat([source, script.createCachedData()])))

  const start = script.runInThisContext() as (load: NodeJS.Require, file: string, folder: string) => void
  start(require, __filename, __dirname)
}
