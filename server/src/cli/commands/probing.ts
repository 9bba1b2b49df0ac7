import type { Command } from 'commander'

export const addProbeCommand = (program: Command): void => void program
