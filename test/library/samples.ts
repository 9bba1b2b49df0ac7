import { lstatSync, readFileSync, readdirSync } from 'node:fs'
import { importPackages } from '../../server/src/library/import'
import { manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

/** `skills` maps each bundled Skill's name to its body, and `named` are listed without being bundled. */
export function specialistZip({ id = 'microbiologist', version = '1.0.0', skills = {}, named = [], prompt = 'Read.' }) {
  return rawZip({
    'manifest.json': manifestText({ id, version }),
    'specialist.json': profileText({ name: id, system_prompt: prompt, skill_ids: [...Object.keys(skills), ...named] }),
    ...Object.fromEntries(
      Object.entries<string>(skills).map(([name, body]) => [`skills/${name}/SKILL.md`, skillText(name, body)]),
    ),
  })
}

export const FIRST = specialistZip({ skills: { count: 'Count.\n', stain: 'Stain.\n' } })
/** Against the first: `count` conflicts, `stain` is reused and `plate` is new. */
export const SECOND = specialistZip({
  version: '1.1.0',
  prompt: 'Read twice.',
  skills: { count: 'Count twice.\n', stain: 'Stain.\n', plate: 'Plate.\n' },
})

/** A library `lib` with the first version imported, and the second beside it. */
export async function libraryWithFirst(files = {}) {
  const box = sandbox({ 'first.zip': FIRST, 'second.zip': SECOND, ...files })
  const library = box.path('lib')
  const { refused } = await importPackages({ path: box.path('first.zip'), library })
  if (refused) throw new Error(refused.message)
  return {
    box,
    library,
    update: { path: box.path('second.zip'), library },
    specialist: { path: box.path('lib/specialists/microbiologist'), library },
  }
}

export const DECIDED = { choices: { count: 'incoming' }, overwrite: true } as const

/** Every file's content and every folder, but for our own state. */
export function contentOf(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'))
  return Object.fromEntries(
    paths
      .filter((path) => !path.startsWith('.skillwright'))
      .map((path) => [
        path,
        lstatSync(`${folder}/${path}`).isFile() ? readFileSync(`${folder}/${path}`, 'latin1') : null,
      ]),
  )
}
