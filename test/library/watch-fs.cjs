const fs = require('node:fs')
const { syncBuiltinESMExports } = require('node:module')

const WRITING = /^(mkdir|writeFile|write|rename|link|unlink|rm|rmdir|copyFile|chmod|fchmod|fsync|open)Sync$/

/** Calls `before` ahead of each file operation that changes a disk. Returns the function that ends this. */
exports.watchFs = (before) => {
  const originals = Object.keys(fs).flatMap((name) => (WRITING.test(name) ? [[name, fs[name]]] : []))
  let depth = 0
  for (const [name, original] of originals) {
    fs[name] = (...args) => {
      const isReading = name === 'openSync' && (args[1] ?? 'r') === 'r'
      if (depth === 0 && !isReading) before(name)
      depth++
      try {
        return original(...args)
      } finally {
        depth--
      }
    }
  }
  syncBuiltinESMExports()
  return () => {
    Object.assign(fs, Object.fromEntries(originals))
    syncBuiltinESMExports()
  }
}
