import { isTemplate, mayBeTemplate } from '../../connector/recognize'
import { wholeFile } from '../../core/diagnostic'
import { quote, quotePath } from '../../core/phrases'
import { baseName } from '../../files/paths'
import { newManifest } from '../../specialist/formats'
import { profileSample } from '../../specialist/rules/samples'
import { listedIn } from '../../specialist/specialist'
import { textAt } from '../release-subject'
import { ID_RULE, isMarketplaceId, isMarketplaceVersion } from '../policy'
import { type OfferedSpecialistRule, tellFileFault } from '../subjects'
import { specialistExample } from './samples'

export const specialistJson: OfferedSpecialistRule = {
  code: 'marketplace/specialist-json',
  severity: 'error',
  summary: 'The Specialist marketplace is stricter than the app about this part of a JSON file',
  why: "The Specialist's id and each Connector's name must be lowercase letters, digits and single hyphens. The version must follow semver.org, which forbids `1.0.0-rc.01`. Neither JSON file may start with a byte order mark.",
  example: specialistExample({ 'manifest.json': newManifest('field--botanist') }),
  *check({ specialist, refusal }) {
    const { manifest, profile } = specialist
    for (const { source } of [manifest, profile].flatMap((json) => json?.document ?? [])) {
      if (!source.byteOrderMark || source.encoding !== 'utf-8') continue
      const message = `This file starts with an invisible byte order mark (BOM), so ${refusal}. Save it without one.`
      const action = { kind: 'saveAsUtf8', file: source.file } as const
      yield {
        at: wholeFile(source.file),
        message,
        fixes: [{ title: 'Remove the byte order mark', safety: 'safe', action }],
      }
    }
    const id = { isValid: isMarketplaceId, rule: ID_RULE }
    const version = {
      isValid: isMarketplaceVersion,
      rule: 'After the "-", no part may be empty or a number that starts with 0.',
    }
    const values = [
      { json: manifest, path: ['id'], ...id },
      { json: manifest, path: ['version'], ...version },
      ...[...listedIn(specialist, 'connector_ids').values()].map((at) => ({
        json: profile,
        path: ['connector_ids', at],
        ...id,
      })),
    ]
    for (const { json, path, isValid, rule } of values) {
      const text = json && textAt(json, ...path)
      if (!json || text === undefined || isValid(text)) continue
      const at = json.document.source.at(json.document.valueSpan(path))
      yield { at, subject: text, message: `${quote(text)} has the wrong form, so ${refusal}. ${rule}` }
    }
  },
}

export const skillNotBundled: OfferedSpecialistRule = {
  code: 'marketplace/skill-not-bundled',
  severity: 'error',
  summary: 'The Specialist lists a Skill that it does not include',
  why: 'The Specialist marketplace needs the files of every listed Skill, even one that is built into Open-Science.',
  example: specialistExample({ 'specialist.json': profileSample({ skill_ids: ['boltz'] }) }),
  *check({ specialist, refusal }) {
    const { profile, bundled } = specialist
    for (const [name, index] of listedIn(specialist, 'skill_ids')) {
      if (!profile || bundled.some((folder) => folder.name === name)) continue
      yield {
        at: profile.document.source.at(profile.document.valueSpan(['skill_ids', index])),
        subject: name,
        message: `${quote(name)} has no folder under skills/, so ${refusal}. Add the Skill there, or take it off the list.`,
      }
    }
  },
}

export const template: OfferedSpecialistRule = {
  code: 'marketplace/connector-template',
  severity: 'error',
  summary: 'The Specialist holds a Connector template',
  why: "The Specialist marketplace takes Connectors by name only. Its reviewers turn down a package that holds a server's command or address.",
  example: specialistExample({ 'lab.json': '{ "kind": "open-science.connector" }' }),
  *check(offered) {
    for (const [path, file] of offered.tree.files) {
      if (!mayBeTemplate(path) || !isTemplate(baseName(path), file)) continue
      const remedy = 'Move it out of the Specialist, and keep its name under "connector_ids".'
      yield tellFileFault(offered, { path, cause: `${quotePath(path)} is a Connector template`, remedy })
    }
  },
}
