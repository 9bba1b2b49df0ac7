import { textOf } from '../open-science/specialist-files'
import type { Specialist } from './specialist'

const MAX_STEM_LENGTH = 80

/** The name that Open-Science gives an export. */
export function specialistArchiveName({ profile, name, id, version }: Specialist): string {
  const stem = (textOf(profile, 'display_name') ?? name ?? '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, MAX_STEM_LENGTH)
    // The cut may halve a letter of two code units.
    .replace(/\p{Surrogate}$/u, '')
  // An id or version that the app would refuse can hold anything, a "/" included.
  const plain = (text: string): string => text.replace(/[^\w.+-]/g, '-')
  return `open-science-specialist-${stem || plain(id ?? 'specialist')}-v${plain(version ?? '0.0.0')}.zip`
}

/** An export of any Specialist, in any version. */
export const isSpecialistArchiveName = (path: string): boolean => /^open-science-specialist-[^/]*\.zip$/.test(path)
