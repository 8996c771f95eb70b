import type { Command } from "commander"

export const addPlugins = (_program: Command): void => {}
