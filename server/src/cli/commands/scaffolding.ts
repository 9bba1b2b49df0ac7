import type { Command } from 'commander'

export const addNewCommand = (program: Command): void => void program
