import { createCipheriv } from 'node:crypto'
import * as fs from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { lazy } from '../server/src/core/lazy'
import type { Bench } from './bench'

const CORPUS = resolve(process.env.SKILLWRIGHT_CORPUS ?? '../shared/corpus/medical-research-skills')
const CORPUS_SIZE = 223

/** Seeded bytes that do not compress. */
export const noise = (size: number, seed: number): Buffer =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16, seed), Buffer.alloc(16)).update(Buffer.alloc(size))

const vocabulary = lazy((): string[] => {
  const letters = noise(4096 * 12, 255)
  return Array.from({ length: 4096 }, (_, index) => {
    const word = letters.subarray(index * 12, index * 12 + 2 + (Math.floor(Math.log2(index + 1) / 2) + (index % 4)))
    return [...word].map((byte) => 'eeeettaaooiinnsshrrdlcumwfgypbvk'[byte % 32]).join('')
  })
})

/** Seeded words, the common ones far more often than the rest, so that it deflates about as prose does. */
export function prose(size: number, seed: number): Buffer {
  const words = vocabulary()
  const dice = noise(size + 2, seed)
  const text = Buffer.alloc(size)
  for (let at = 0, count = 0; at < size; count++) {
    const word = words[Math.floor(words.length ** (dice.readUInt16LE(count * 2) / 65_536)) - 1]
    at += text.write(`${word}${count % 12 === 11 ? '.\n' : ' '}`, at, 'latin1')
  }
  return text
}

export function write(path: string, content: Buffer | string): void {
  fs.mkdirSync(dirname(path), { recursive: true })
  fs.writeFileSync(path, content)
}

export const writeSkill = (folder: string, body = 'Report each gap.\n'): void =>
  write(join(folder, 'SKILL.md'), `---\nname: ${basename(folder)}\ndescription: Audits a table.\n---\n${body}`)

/** Files of 200 to 2,200 bytes of text, 256 in a folder. */
export function writeSmallFiles(folder: string, count: number): void {
  const text = prose(2 ** 20, 1)
  for (let index = 0; index < count; index++) {
    const start = (index * 7919) % (text.length - 2200)
    write(
      join(folder, 'data', `${index >> 8}`, `${index}.txt`),
      text.subarray(start, start + 200 + ((index * 37) % 2000)),
    )
  }
}

function skillFoldersIn(folder: string): string[] {
  if (fs.existsSync(join(folder, 'SKILL.md'))) return [folder]
  const entries = fs.readdirSync(folder, { withFileTypes: true })
  return entries.flatMap((entry) => (entry.isDirectory() ? skillFoldersIn(join(folder, entry.name)) : []))
}

function originals({ scratch, note }: Bench): string[] {
  if (fs.existsSync(CORPUS)) return skillFoldersIn(CORPUS)
  note('The corpus of real Skills is absent (see SKILLWRIGHT_CORPUS), so generated Skills stand in for it.')
  return Array.from({ length: CORPUS_SIZE }, (_, index) => {
    const folder = join(scratch, 'generated', `skill-${index}`)
    writeSkill(folder, `Read references/notes.md first.\n\n${prose(10_000, index).toString()}\n`)
    write(join(folder, 'references', 'notes.md'), prose(10_000, index + 1))
    return folder
  })
}

export interface Collection {
  root: string
  /** Each Skill's folder. */
  skills: string[]
}

const collections = new Map<number, Collection>()

/** The corpus as `skills/<name>/`, which is what gh reads. Each further copy has names of its own. */
export function collection(bench: Bench, copies: number): Collection {
  const known = collections.get(copies)
  if (known) return known
  const root = join(bench.scratch, `corpus-${copies}`)
  const skills = originals(bench).flatMap((original) =>
    Array.from({ length: copies }, (_, copy) => {
      const suffix = copy === 0 ? '' : `-${copy}`
      const folder = join(root, 'skills', basename(original) + suffix)
      fs.cpSync(original, folder, { recursive: true })
      const document = join(folder, 'SKILL.md')
      fs.chmodSync(document, 0o644)
      fs.writeFileSync(document, fs.readFileSync(document, 'utf8').replace(/^name: *["']?[\w-]+/m, `$&${suffix}`))
      return folder
    }),
  )
  collections.set(copies, { root, skills })
  return { root, skills }
}
