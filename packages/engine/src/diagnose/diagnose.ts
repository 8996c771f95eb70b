import { geweke, heidelbergerWelch, rafteryLewis, summarise } from "@cupel/diagnostics"
import { Files, Progress } from "@cupel/plugin"
import { attempt, inputError, Problems, type Table, type TableOptions } from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { type Chain, drawsOf, parametersOf, readChains, refuseMismatches } from "./draws.ts"

export interface DiagnoseOptions extends TableOptions {
  /** The CSV file to write. */
  readonly out?: string | undefined
  /** The chain for the Geweke, Heidelberger-Welch and Raftery-Lewis checks, counting from 1. */
  readonly chain?: number | undefined
}

/** One parameter's diagnostics, under the names of the file's columns. NaN stands for undefined. */
export const diagnoseParameter = (parameter: string, chains: ReadonlyArray<Float64Array>, chain = 1) => {
  const summary = summarise(chains)
  const one = chains[chain - 1]!
  const [ends, stationarity, length] = [geweke(one), heidelbergerWelch(one), rafteryLewis(one)]
  const checks = { Geweke: ends, "Heidelberger-Welch": stationarity, "Raftery-Lewis": length }
  const reasons = Object.entries(checks).map(([name, { note }]) => note && `${name}: ${note}`)
  return {
    parameter,
    ess_bulk: summary.essBulk,
    ess_tail: summary.essTail,
    rhat: summary.rhat,
    geweke_z: ends.z,
    mean: summary.mean,
    sd: summary.sd,
    lower: summary.lower,
    upper: summary.upper,
    mcse: summary.mcse,
    heidel_stationary: Number(stationarity.stationary),
    heidel_start: stationarity.start,
    heidel_p: stationarity.pValue,
    heidel_halfwidth_passed: Number(stationarity.precise),
    heidel_mean: stationarity.mean,
    heidel_halfwidth: stationarity.halfWidth,
    raftery_burn_in: length.burnIn,
    raftery_total: length.total,
    raftery_minimum: length.minimum,
    raftery_dependence: length.dependence,
    note: [summary.note, ...(summary.sd > 0 ? reasons : [])].filter(Boolean).join(" "),
  }
}

export type ParameterDiagnosis = ReturnType<typeof diagnoseParameter>

export interface Diagnosis {
  readonly chains: number
  /** Draws per chain. */
  readonly draws: number
  readonly parameters: ReadonlyArray<ParameterDiagnosis>
}

const EARLIER_OUTPUT = /^parameter,ess_bulk,ess_tail,rhat,geweke_z,/

const refuseUnusable = (chains: ReadonlyArray<Chain>, paths: ReadonlyArray<string>, chain: number): void => {
  const [first] = chains
  if (!first?.rows.length || parametersOf(first.table).length === 0) {
    const remedy = "Give a table with a row for each draw and a column for each parameter."
    throw inputError({ file: paths[0], cause: "It holds no draws.", remedy })
  }
  const repeated = paths.find((path, i) => paths.indexOf(path) < i)
  if (repeated)
    throw inputError({ file: repeated, cause: "It is given twice.", remedy: "Give each chain once." })
  if (!chains[chain - 1]) {
    throw inputError({ cause: `There is no chain ${chain}.`, remedy: `Choose from 1 to ${chains.length}.` })
  }
  refuseMismatches(chains)
}

const chainsOf = (chains: ReadonlyArray<Chain>, parameter: string): Array<Float64Array> => {
  const columns = new Map<Table, Float64Array>()
  return chains.map(({ table, rows }) => {
    const values = columns.get(table) ?? drawsOf(table, parameter)
    columns.set(table, values)
    const draws = new Float64Array(rows.length)
    for (let i = 0; i < rows.length; i++) draws[i] = values[rows[i]!]!
    return draws
  })
}

/** Convergence diagnostics for the draws in one or more files: cupel's, CmdStan's, or any table of draws. */
export const diagnose = Effect.fnUntraced(function* (
  paths: ReadonlyArray<string>,
  { out, chain = 1, ...tableOptions }: DiagnoseOptions = {},
) {
  const files = yield* Files
  const progress = yield* Progress
  const sources = yield* Effect.forEach(paths, (path) => files.open(path))
  if (out !== undefined) yield* files.checkFile(out, EARLIER_OUTPUT)
  const read = yield* Effect.forEach(sources, (source) => attempt(() => readChains(source, tableOptions)))
  const chains = read.flat()
  yield* attempt(() => refuseUnusable(chains, paths, chain))

  const names = parametersOf(chains[0]!.table)
  const problems = new Problems()
  const found = yield* Effect.forEach(names, (name, i) =>
    attempt(() => {
      progress({ stage: "Diagnosing", fraction: i / names.length })
      return problems.check(() => diagnoseParameter(name, chainsOf(chains, name), chain)) ?? []
    }),
  )
  yield* attempt(() => problems.throwIfAny())
  const parameters = found.flat()
  if (out !== undefined) {
    const keys = Object.keys(parameters[0]!) as Array<keyof ParameterDiagnosis>
    const columns = keys.map((key) => [key, parameters.map((row) => row[key])] as const)
    yield* files.writeFile(out, writeCsv(columns), EARLIER_OUTPUT)
  }
  return { chains: chains.length, draws: chains[0]!.rows.length, parameters } satisfies Diagnosis
}, Effect.scoped)
