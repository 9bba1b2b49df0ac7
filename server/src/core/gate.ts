import { type Diagnostic, isError } from './diagnostic'

/**
 * What is about to be done with a package: `send` writes it for others (package, export, install), `receive` takes
 * someone else's into a library, and `run` starts a Connector on this machine.
 */
export type Purpose = 'send' | 'receive' | 'run'

const STOPS: Record<Purpose, (diagnostic: Diagnostic) => boolean> = {
  send: (diagnostic) => isError(diagnostic) || !!diagnostic.blocksWriting,
  // An error that the app gets over can be mended once the package is in the library.
  receive: ({ blocksWriting }) => blocksWriting === true,
  run: isError,
}

/** The one gate: the diagnostics that stop this. Whatever writes a package or starts one asks here. */
export const blockersOf = (diagnostics: readonly Diagnostic[], purpose: Purpose): Diagnostic[] =>
  diagnostics.filter(STOPS[purpose])
