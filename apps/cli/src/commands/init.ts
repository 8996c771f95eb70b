import type { Command } from "commander"

export const addInit = (_program: Command): void => {}
