import type { Command } from "commander"

export const addPredict = (_program: Command): void => {}
