import { readFileSync } from 'node:fs'
import { Refusal, codeOf } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { ignoreStateFolder } from './change'
import { EXPORT_RECORDS, placeIn } from './locations'
import { type SpecialistRecord, isSpecialistRecord } from './lock-file'

// What was last sent out serves only a warning, so no export fails for the want of it.

const fileFor = (library: string, id: string): string => placeIn(library, `${EXPORT_RECORDS}/${id}.json`)

export function lastExport(library: string, id: string): SpecialistRecord | undefined {
  try {
    const record: unknown = JSON.parse(readFileSync(fileFor(library, id), 'utf8'))
    return isSpecialistRecord(record) ? record : undefined
  } catch {
    return undefined
  }
}

export function recordExport(library: string, id: string, record: SpecialistRecord): void {
  try {
    writeAtomically(fileFor(library, id), `${JSON.stringify(record, null, 2)}\n`, { replace: true })
    ignoreStateFolder(library)
  } catch (error) {
    if (!(error instanceof Refusal) && codeOf(error) === undefined) throw error
  }
}
