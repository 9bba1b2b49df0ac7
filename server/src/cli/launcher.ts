#!/usr/bin/env node
// Starts the engine from the bytecode that the build saved, which spares compiling it at every start.
// V8 takes the cache only from the same release of Node, and otherwise compiles as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'

const [engine, cache] = [join(__dirname, 'engine.js'), join(__dirname, 'engine.cache')]

const script = new Script(`(function (require, __filename) {${readFileSync(engine, 'utf8')}\n})`, {
  filename: engine,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
})
if (process.env.SKILLWRIGHT_SAVE_BYTECODE) process.on('exit', () => writeFileSync(cache, script.createCachedData()))

const start = script.runInThisContext() as (load: NodeJS.Require, program: string) => void
start(require, __filename)
