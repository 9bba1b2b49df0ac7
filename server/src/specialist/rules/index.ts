import type { SpecialistRule } from '../specialist'
import { bundlesScripts } from './bundles-scripts'
import { fileMissing } from './file-missing'
import { fileOutsideSkill } from './file-outside-skill'
import { nameTaken } from './name-taken'
import { overBudget } from './over-budget'
import { secondManifest } from './second-manifest'
import { skillDocumentMissing } from './skill-document-missing'
import { skillLeftBehind } from './skill-left-behind'
import { skillNotListed } from './skill-not-listed'
import { unknownConnector } from './unknown-connector'
import { unknownSkill } from './unknown-skill'
import { unsafePath } from './unsafe-path'
import { versionTaken } from './version-taken'

export const SPECIALIST_RULES: readonly SpecialistRule[] = [
  fileMissing,
  overBudget,
  unsafePath,
  secondManifest,
  skillDocumentMissing,
  fileOutsideSkill,
  bundlesScripts,
  unknownSkill,
  unknownConnector,
  skillNotListed,
  skillLeftBehind,
  versionTaken,
  nameTaken,
]
