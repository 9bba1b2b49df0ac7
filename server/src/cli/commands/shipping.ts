import type { Command } from 'commander'

export const addShippingCommands = (program: Command): void => void program
