import type { Command } from "commander"

export const addDiagnose = (_program: Command): void => {}
