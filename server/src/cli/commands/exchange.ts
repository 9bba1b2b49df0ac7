import type { Command } from 'commander'

export const addExchangeCommands = (program: Command): void => void program
