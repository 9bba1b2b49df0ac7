import { maskSecrets } from '../core/secrets'
import type { Candidate } from '../judging/judgement'
import { LIMITS } from '../open-science/release'
import { appReadsFields, documentOf } from '../open-science/skill-verdict'
import { textOf } from '../open-science/specialist-files'
import { readSpecialist } from '../specialist/specialist'

/** Each Skill's body as the app reads it, or a Specialist's system prompt, masked. No more is kept than the app shows. */
export function instructionsOf(candidates: readonly Candidate[]): (string | null)[] {
  let room = LIMITS.bundle.previewText.limit
  return candidates.map((candidate) => {
    const isShown = room > 0 && !candidate.causes.some(({ kind }) => kind === 'preview-text')
    const text = isShown ? textIn(candidate) : null
    room -= text?.length ?? 0
    return text
  })
}

function textIn({ report: { kind, owner }, tree }: Candidate): string | null {
  if (kind === 'specialist') return maskSecrets(textOf(readSpecialist(tree()).profile, 'system_prompt') ?? '') || null
  const document = documentOf(tree())
  if (!document || !appReadsFields(document, owner !== undefined)) return null
  return document.source.masked.slice(document.bodyStart).replace(/\r\n?/g, '\n')
}
