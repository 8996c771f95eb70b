import type { Command } from "commander"

export const addManb = (_program: Command): void => {}
