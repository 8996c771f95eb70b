import { run } from "@cupel/engine/node"
import type { Host } from "@cupel/plugin"
import { type CupelError, isCupelError } from "@cupel/schema"
import type * as Effect from "effect/Effect"
import type { CommonFlags } from "./flags.ts"
import { progressMeter } from "./progress.ts"
import { printable } from "./text.ts"

const exitStatus: Readonly<Record<CupelError["_tag"], number>> = {
  InputError: 2,
  PluginError: 2,
  HostError: 2,
  ConvergenceError: 3,
}

/** How a command shows its result on standard output. */
export interface Presentation<A> {
  text(result: A): string
  json(result: A): unknown
}

/** Runs a use case with progress on standard error, prints its result or error, and sets the exit status. */
export const execute = async <A>(
  flags: CommonFlags,
  useCase: Effect.Effect<A, CupelError, Host>,
  show: Presentation<A>,
): Promise<void> => {
  const meter = flags.quiet ? undefined : progressMeter(process.stderr)
  try {
    const result = await run(useCase, { threads: flags.threads, onProgress: meter?.update }).finally(
      meter?.clear,
    )
    process.stdout.write(
      `${flags.json ? JSON.stringify(show.json(result), null, 2) : printable(show.text(result))}\n`,
    )
  } catch (thrown) {
    const known = isCupelError(thrown)
    const message = known ? thrown.message : `This is a bug in cupel.\n${(thrown as Error)?.stack ?? thrown}`
    process.stderr.write(`${printable(message)}\n`)
    process.exitCode = known ? exitStatus[thrown._tag] : 1
  }
}
