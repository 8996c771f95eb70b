import { type DiagnoseOptions, type Diagnosis, diagnose, type ParameterDiagnosis } from "@cupel/engine"
import { plural } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { aligned, fixed } from "../text.ts"

const SHOWN = 30

// The limits that Vehtari et al. (2021) recommend.
const HIGHEST_RHAT = 1.01
const LOWEST_ESS = 400

/** What is wrong with a parameter's draws, or "". A constant has nothing to converge to. */
const concernOf = ({ rhat, ess_bulk, ess_tail, sd, note }: ParameterDiagnosis): string => {
  if (sd === 0) return ""
  if (Number.isNaN(ess_bulk)) return note.slice(0, note.indexOf("."))
  const concerns = [
    rhat > HIGHEST_RHAT && `R-hat above ${HIGHEST_RHAT}`,
    (ess_bulk < LOWEST_ESS || ess_tail < LOWEST_ESS) && `ESS below ${LOWEST_ESS}`,
  ]
  return concerns.filter(Boolean).join(", ")
}

const describe = ({ chains, draws, parameters }: Diagnosis, out: string | undefined): string => {
  const troubled = parameters.filter(concernOf)
  const shown =
    parameters.length <= SHOWN ? parameters : [...new Set([...troubled, ...parameters])].slice(0, SHOWN)
  const rows = shown.map((row) => [
    row.parameter,
    fixed(row.rhat),
    fixed(row.ess_bulk, 0),
    fixed(row.ess_tail, 0),
    fixed(row.geweke_z, 2),
    row.sd === 0 ? "Constant" : concernOf(row),
  ])
  return [
    `${plural(parameters.length, "parameter")}, ${plural(chains, "chain")} of ${plural(draws, "draw")}.\n`,
    aligned([["parameter", "R-hat", "bulk ESS", "tail ESS", "Geweke z"], ...rows]),
    ...(shown.length < parameters.length ? [`  and ${parameters.length - shown.length} more`] : []),
    troubled.length > 0
      ? `\nDo not rely on these draws yet: ${plural(troubled.length, "parameter")} fell short.`
      : `\nNo R-hat is above ${HIGHEST_RHAT}, and no effective sample size is below ${LOWEST_ESS}.`,
    out === undefined ? "Add --out FILE for every diagnostic." : `Wrote ${out}.`,
  ].join("\n")
}

export const diagnoseAction = (paths: Array<string>, flags: CommonFlags & DiagnoseOptions): Promise<void> =>
  execute(flags, diagnose(paths, flags), {
    text: (diagnosis) => describe(diagnosis, flags.out),
    json: (diagnosis) => diagnosis,
  })
