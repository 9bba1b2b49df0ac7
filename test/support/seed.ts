import fc from 'fast-check'

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_261_225), numRuns: Number(process.env.RUNS ?? 100) })
