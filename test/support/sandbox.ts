import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { onTestFinished } from 'vitest'
import type { Sample } from '../../server/src/core/example'
import { toEnginePath } from '../../server/src/files/paths'

export const PROGRAM = resolve('dist/skillwright.js')

export type Files = Record<string, Sample | Buffer>

export function bytesOf(sample: Sample | Buffer): Buffer {
  if (typeof sample === 'string' || Buffer.isBuffer(sample)) return Buffer.from(sample)
  if ('encoding' in sample)
    return Buffer.from(sample.encoding === 'utf16le' ? `\uFEFF${sample.text}` : sample.text, sample.encoding)
  if ('repeat' in sample)
    return Buffer.from((sample.before ?? '') + sample.repeat.repeat(sample.times) + (sample.after ?? ''))
  return Buffer.from('linkTo' in sample ? sample.linkTo : 'text' in sample ? sample.text : 'x')
}

/** One pair for each file, with `copies` written out. */
export function expand(files: Files): [string, Sample | Buffer][] {
  return Object.entries(files).flatMap(([path, sample]) =>
    typeof sample === 'object' && 'copies' in sample
      ? Array.from({ length: sample.copies }, (_, index) => [path.replace('*', String(index)), 'x'])
      : [[path, sample]],
  )
}

/** A temporary folder that lasts for one test, and the real program run inside it. */
export function sandbox(files: Files = {}) {
  const root = toEnginePath(fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'skillwright-'))))
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
  const path = (file = '') => (file === '' ? root : `${root}/${file}`)
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [PROGRAM, ...args], {
      cwd: root,
      encoding: 'utf8',
      input: '',
      maxBuffer: 2 ** 28,
      env: { ...process.env, FORCE_COLOR: '0' },
    })
  const box = {
    root,
    path,
    run,
    /** The command's `--format json` object, with its exit `status`. */
    report(...args: string[]) {
      const { status, stdout, stderr } = run(...args, '--format', 'json')
      if (status !== 0 && status !== 1) throw new Error(`Exit status ${status}: ${stderr}`)
      return { ...JSON.parse(stdout), status }
    },
    exists: (file: string) => fs.existsSync(path(file)),
    bytes: (file: string) => fs.readFileSync(path(file)),
    text: (file: string) => fs.readFileSync(path(file), 'utf8'),
    write(more: Files) {
      for (const [file, sample] of expand(more)) {
        fs.mkdirSync(dirname(path(file)), { recursive: true })
        if (typeof sample === 'object' && 'linkTo' in sample) fs.symlinkSync(sample.linkTo, path(file))
        else fs.writeFileSync(path(file), bytesOf(sample))
      }
      return box
    },
  }
  return box.write(files)
}

export type Sandbox = ReturnType<typeof sandbox>
