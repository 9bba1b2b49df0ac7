import type { Feature } from '../feature'
import { commandActions } from './command-actions'
import { completionAndHover } from './completion'
import { navigation } from './navigation'
import { renaming } from './rename'
import { authoringRequests } from './requests'

export const AUTHORING_FEATURES: Feature[] = [
  completionAndHover,
  navigation,
  renaming,
  commandActions,
  authoringRequests,
]
