import { KiB } from '../core/phrases'
import { DiskFile, statOrNothing } from './disk-file'
import type { FolderReader } from './folder-reader'
import { ancestry, joinPath } from './paths'
import type { TreeFile } from './tree-file'

/** `LICENSE`, `LICENCE.md`, `LICENSE-MIT` or `COPYING.txt`, but no script such as `license_check.py`. */
export const isLicenceName = (name: string): boolean =>
  /^(?:(?:un)?licen[cs]e|copying)(?:[-_][a-z0-9]+(?:[-.]\d+)*)*(?:\.(?:md|txt|rst|lesser))?$/i.test(name)

/** The folder that holds `.git`, at or above `folder`. */
export const repositoryAround = (folder: string): string | undefined =>
  [...ancestry(folder)].find((at) => statOrNothing(joinPath(at, '.git')))

/** The licence files of the nearest folder that has any, from `folder` up to the top of its repository. */
export function nearestLicences(folder: string, folders: FolderReader): DiskFile[] {
  const top = repositoryAround(folder)
  for (const at of top === undefined ? [] : ancestry(folder)) {
    const found = folders
      .listOrNothing(at)
      .filter((entry) => entry.isFile() && isLicenceName(entry.name))
      .map(({ name }) => new DiskFile(joinPath(at, name)))
      .filter(({ size }) => size > 0)
    if (found.length > 0 || at === top) return found
  }
  return []
}

/** In order, since the first BSD licence has all the words of the second. */
const WORDINGS: [id: string, wording: RegExp][] = [
  ['Apache-2.0', /^.{0,400}Apache License,? Version 2\.0/i],
  ['CC0-1.0', /^.{0,200}CC0 1\.0 Universal/i],
  [
    'MIT',
    /^\W*(The )?MIT Licen[cs]e|^.{0,600}Permission is hereby granted, free of charge, .{0,200}without restriction/i,
  ],
  ['ISC', /^.{0,600}Permission to use, copy, modify, and(\/or)? distribute .{0,120}provided that/i],
  ['BSD-3-Clause', /^.{0,600}Redistribution and use in source and binary forms.*endorse or promote/i],
  ['BSD-2-Clause', /^.{0,600}Redistribution and use in source and binary forms/i],
]

/** The SPDX id of a licence's text, where it is one of the common permissive ones. */
export function recognizeLicence(file: TreeFile): string | undefined {
  const text = file
    .read(4 * KiB)
    .toString()
    .replace(/\s+/g, ' ')
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0]
}
