import { wholeFile } from '../../core/diagnostic'
import { plural } from '../../core/phrases'
import { joinPath } from '../../files/paths'
import type { SpecialistRule } from '../specialist'
import { BUNDLING, specialistSample } from './samples'

const SCRIPT = /^scripts\/|\.(sh|bash|zsh|py|r|jl|pl|rb|[cm]?js|ts|ps1|bat|cmd|exe)$/i

export const bundlesScripts: SpecialistRule = {
  code: 'specialist/bundles-scripts',
  severity: 'info',
  summary: 'The included Skills hold scripts',
  why: 'Open-Science tells whoever imports the Specialist that it holds scripts. The import runs none of them.',
  example: {
    bad: specialistSample({ ...BUNDLING, 'skills/leaf-key/scripts/measure.py': 'print(1)\n' }),
    good: specialistSample(BUNDLING),
  },
  *check({ bundled }) {
    const scripts = bundled.flatMap(({ tree }) =>
      [...tree.files.keys()].flatMap((path) => (SCRIPT.test(path) ? joinPath(tree.root, path) : [])),
    )
    const [first] = scripts.sort()
    if (first === undefined) return
    yield {
      at: wholeFile(first),
      message: `The included Skills hold ${plural(scripts.length, 'script')}, so Open-Science will show a notice on import. The import runs no script.`,
    }
  },
}
