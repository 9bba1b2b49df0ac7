import type { Feature } from './feature'

export const connectorActions: Feature = {}
