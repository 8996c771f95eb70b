import { isRate } from "@cupel/likelihood"
import { type AssayModel, type Parameter, priorCentre, type Registry } from "@cupel/plugin"
import type { Cohort, Rate, Rates, Study, Table, TestEntry } from "@cupel/schema"

/** The names of one test's rates, by protocol. */
export interface TestRateNames {
  /** Each subject's protocol, by its number. */
  readonly protocol: Int32Array
  /** Empty when all subjects share the rates. */
  readonly protocols: ReadonlyArray<string>
  readonly sensitivity: ReadonlyArray<string>
  readonly specificity: ReadonlyArray<string>
}

/** The assay model with every stated rate as a parameter, so that even a known one can be varied. */
export interface FreedRates {
  readonly tests: ReadonlyArray<TestRateNames>
  readonly assay: AssayModel
  /** The cohort as that model reads it. */
  readonly cohort: Cohort
  /** With the study's own priors. */
  readonly parameters: ReadonlyArray<Parameter>
  /** The rates that the study states exactly. */
  readonly known: ReadonlyMap<string, number>
}

const KINDS = ["sensitivity", "specificity"] as const

/** A uniform prior has a standard deviation of 0.29, and Beta(2, 2) of 0.22. */
const VAGUE_SD = 0.2

export const isSensitivity = (name: string): boolean => name.startsWith("sensitivity[")
export const isErrorRate = (name: string): boolean => isSensitivity(name) || name.startsWith("specificity[")

/** Whether this is a probability of which neither its prior nor its bounds say much. */
export const isVague = ({ prior, within: [low, high] = [0, 1] }: Parameter): boolean => {
  if (!("beta" in prior)) return false
  const centre = priorCentre(prior)
  const sd = Math.sqrt((centre * (1 - centre)) / (prior.beta[0] + prior.beta[1] + 1))
  return sd > VAGUE_SD && high - low > 2 * VAGUE_SD
}

/** The rates by protocol, or undefined when there is one for all. */
const byProtocol = (rates: Rates): Array<[string, Rate]> | undefined =>
  isRate(rates) ? undefined : Object.entries(rates)

/** A uniform prior in place of each rate. */
export const uniformRates = (rates: Rates): Rates => {
  const each = byProtocol(rates)
  return each ? Object.fromEntries(each.map(([protocol]) => [protocol, "unknown" as const])) : "unknown"
}

const nameRates = (entry: TestEntry, table: Table, known: Map<string, number>): TestRateNames => {
  const protocols = (byProtocol(entry.sensitivity) ?? byProtocol(entry.specificity) ?? []).map(
    ([name]) => name,
  )
  const protocol = new Int32Array(table.size)
  for (const [place, name] of protocols.entries()) {
    const matches = entry.protocol === undefined ? [] : table.where(entry.protocol, [name])
    for (let j = 0; j < matches.length; j++) if (matches[j]) protocol[j] = place
  }
  const [sensitivity, specificity] = KINDS.map((kind) => {
    const each = byProtocol(entry[kind])
    return (protocols.length > 0 ? protocols : [""]).map((wanted) => {
      const name = `${kind}[${entry.result}${each ? `,${wanted}` : ""}]`
      const rate = each
        ? each.find(([given]) => given.toLowerCase() === wanted.toLowerCase())?.[1]
        : entry[kind]
      if (typeof rate === "number") known.set(name, rate)
      return name
    })
  })
  return { protocol, protocols, sensitivity: sensitivity!, specificity: specificity! }
}

/** An assay model that cannot take a prior in place of a known rate stays as the study has it. */
export const freeRates = (study: Study, cohort: Cohort, table: Table, registry: Registry): FreedRates => {
  const { choice, state: statedState } = cohort.assay
  const { extension: assay, options } = registry.choose("assays", choice, "assay")
  const known = new Map<string, number>()
  const tests = study.tests.map((entry) => nameRates(entry, table, known))
  const stated = { tests, assay, cohort, parameters: assay.parameters(statedState), known }
  if (known.size === 0) return stated
  const uniform = study.tests.map((entry) => ({
    ...entry,
    sensitivity: uniformRates(entry.sensitivity),
    specificity: uniformRates(entry.specificity),
  }))
  try {
    const state = assay.prepare({ tests: uniform, subtypes: cohort.subtypes, table }, options)
    const priors = new Map(stated.parameters.map(({ name, prior }) => [name, prior]))
    const parameters = assay
      .parameters(state)
      .map((parameter) => ({ ...parameter, prior: priors.get(parameter.name) ?? parameter.prior }))
    if (![...known.keys(), ...priors.keys()].every((name) => parameters.some((p) => p.name === name)))
      return stated
    const results = assay.decode(state, table).columns
    return { ...stated, parameters, cohort: { ...cohort, assay: { choice, state }, results } }
  } catch {
    return stated
  }
}
