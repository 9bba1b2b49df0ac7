import { preview } from '../../server/src/shipping/preview'
import { sandbox } from './sandbox'
import { rawZip } from './zip'

/** Previews an archive with the engine. `faults` has one line for each error and warning: `severity code`. */
export async function previewOf(archive, { targets = undefined, name = 'a.zip', beside = {} } = {}) {
  const box = sandbox({ [name]: Buffer.isBuffer(archive) ? archive : rawZip(archive), ...beside })
  return described(await preview(box.path(name), { targets }))
}

export const described = (result) => ({
  ...result,
  installs: result.candidates.map(({ installsAs }) => installsAs),
  faults: result.diagnostics.filter((d) => d.severity !== 'info').map((d) => `${d.severity} ${d.code}`),
  said: result.diagnostics.map(({ message }) => message).join('\n'),
  budget: (name: string) => result.budgets.find((budget) => budget.name === name),
})

/** `count` pairs, for an archive or a sandbox. */
export const many = (count: number, pairOf) => Object.fromEntries(Array.from({ length: count }, (_, i) => pairOf(i)))
