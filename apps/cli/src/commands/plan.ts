import type { Command } from "commander"

export const addPlan = (_program: Command): void => {}
