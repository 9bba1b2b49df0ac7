import type { Feature } from '../feature'

export type AuthoringRequests = Record<never, never>

export const AUTHORING_FEATURES: Feature[] = []
