/** Computes on first use, and once. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined
  return () => (result ??= { value: compute() }).value
}

/** Computes once for each key, and keeps the result only as long as the key lives. */
export function memoize<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>()
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key))
    return results.get(key) as T
  }
}
