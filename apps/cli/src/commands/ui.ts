import type { Command } from "commander"
import { lazily, wholeNumber } from "../flags.ts"

export const addUi = (program: Command): void => {
  program
    .command("ui")
    .description("serve the web app to this computer's browser")
    .option("--port <n>", "the port on 127.0.0.1 (default: any free one)", wholeNumber(0, 65535))
    .action(lazily(async () => (await import("../actions/ui.ts")).uiAction))
}
