import type { Example, Samples } from '../../core/example'

export const skillSample = (name = 'count', body = 'Find each colony, then report the total.'): string =>
  `---\nname: ${name}\ndescription: Counts colonies on a plate. Use it when a photo of a dish is given.\n---\n${body}\n`

export const COUNT: Samples = { 'count/SKILL.md': skillSample() }

/** A Skill with some more entries, packed into an archive. */
export const packedWith = (bad: Samples, good: Samples = {}): Example => ({
  preview: 'packed',
  bad: { ...COUNT, ...bad },
  good: { ...COUNT, ...good },
})
