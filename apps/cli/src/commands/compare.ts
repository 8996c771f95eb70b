import type { Command } from "commander"

export const addCompare = (_program: Command): void => {}
