import type { Command } from "commander"

export const addUi = (_program: Command): void => {}
