import { type Fix, wholeFile } from '../../core/diagnostic'
import { baseName, joinPath } from '../../files/paths'
import { MANIFEST_NAME, PROFILE_NAME } from '../../open-science/specialist-files'
import { REFUSED, newManifest, suggestId } from '../formats'
import type { Specialist, SpecialistRule } from '../specialist'
import { profileSample, specialistSample } from './samples'

export const fileMissing: SpecialistRule = {
  code: 'specialist/file-missing',
  severity: 'error',
  summary: 'A Specialist lacks its manifest.json or its specialist.json',
  why: 'Open-Science needs both side by side, in exactly that letter case. manifest.json holds the id and version, and specialist.json the role.',
  example: { bad: { 'botanist/specialist.json': profileSample() }, good: specialistSample() },
  *check(specialist) {
    const { tree, manifest, profile } = specialist
    const source = (profile ?? manifest)?.document.source
    for (const name of [MANIFEST_NAME, PROFILE_NAME]) {
      // A file that is there but cannot be read is reported for that.
      if (tree.files.has(name) || tree.faults.some(({ path }) => path === name)) continue
      const file = joinPath(tree.root, name)
      const misnamed = [...tree.files.keys()].find((path) => [name, `${name}.txt`].includes(path.toLowerCase()))
      const fix: Fix = misnamed
        ? {
            title: `Rename ${misnamed} to ${name}`,
            safety: 'manual',
            action: { kind: 'move', file: joinPath(tree.root, misnamed), to: file },
          }
        : creation(specialist, name)
      yield {
        at: source ? source.at(source.lineAt(0)) : wholeFile(tree.root),
        subject: name,
        message: `There is no ${name} in this folder, so ${REFUSED}. ${fix.title}.`,
        fixes: tree.onDisk ? [fix] : [],
      }
    }
  },
}

function creation({ tree, id, name: specialistName }: Specialist, name: string): Fix {
  const [title, file] = [`Create ${name}`, joinPath(tree.root, name)]
  if (name === PROFILE_NAME) {
    const text = profileSample({ name: id ?? '', description: '', system_prompt: '' })
    return { title, safety: 'manual', action: { kind: 'create', file, text } }
  }
  const text = newManifest(suggestId(specialistName ?? '') ?? suggestId(baseName(tree.root)) ?? 'specialist')
  return { title, safety: 'unsafe', action: { kind: 'create', file, text } }
}
