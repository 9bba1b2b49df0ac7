/** Computes on first use, and once. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined
  return () => (result ??= { value: compute() }).value
}

const RESULTS = Symbol('results')
let memoized = 0

/**
 * Computes once for each key, and keeps the result on the key, where no copy or comparison sees it. What a `WeakMap`
 * holds outlives V8's quick collections, which doubles the memory of a long check. Call this only as a module loads.
 */
export function memoize<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const slot = memoized++
  return (key: Key & { [RESULTS]?: ({ value: T } | undefined)[] }) => {
    let results = key[RESULTS]
    if (!results) Object.defineProperty(key, RESULTS, { value: (results = []) })
    return (results[slot] ??= { value: compute(key) }).value
  }
}
