import { bundle } from './build/bundle'

bundle().catch((error: unknown) => {
  console.error(error)
  process.exitCode = 1
})
