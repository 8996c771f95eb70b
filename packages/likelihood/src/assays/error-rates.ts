import type { AssayContext, DecodedResults, Parameter } from "@cupel/plugin"
import {
  inputError,
  Problems,
  RATE_FORMS,
  Rate,
  type Rates,
  suggest,
  type Table,
  type TestEntry,
} from "@cupel/schema"
import * as Schema from "effect/Schema"
import { constrain, type Inequality } from "./constraints.ts"
import { interpretRate } from "./rates.ts"

/** An error rate: the place of its parameter, or −1 and the value that it is known to have. */
export interface Slot {
  readonly index: number
  readonly known: number
}

export interface TestRates {
  readonly entry: TestEntry
  /** The class that the test detects, or 0 when it detects every affected class. */
  readonly detects: number
  /** One name for each protocol that has rates of its own; empty when all share them. */
  readonly protocols: ReadonlyArray<string>
  /** By protocol. */
  readonly sensitivity: ReadonlyArray<Slot>
  readonly specificity: ReadonlyArray<Slot>
}

/** The study's sensitivities and specificities, as any assay model needs them. It is JSON. */
export interface ErrorRates {
  readonly tests: ReadonlyArray<TestRates>
  readonly parameters: ReadonlyArray<Parameter>
}

export const rateAt = (slot: Slot, parameters: Float64Array): number =>
  slot.index < 0 ? slot.known : parameters[slot.index]!

/** Whether a study gives one rate, and not a rate for each protocol. */
export const isRate = (rates: Rates): rates is Rate =>
  Schema.is(Rate)(rates) &&
  (typeof rates !== "object" || Object.keys(rates).length === ("of" in rates ? 2 : 1))

const placeOf = (protocols: ReadonlyArray<string>, name: unknown): number =>
  protocols.findIndex((protocol) => protocol.toLowerCase() === String(name).toLowerCase())

const protocolsOf = (entry: TestEntry, key: string): Array<string> => {
  const named = [entry.sensitivity, entry.specificity].flatMap((rates) =>
    isRate(rates) ? [] : Object.keys(rates),
  )
  if (named.length > 0 && entry.protocol === undefined) {
    throw inputError({
      key,
      cause: `Rates are given for ${named.map((name) => `"${name}"`).join(", ")}, but the test has no protocol column.`,
      remedy: `Add "protocol", or give one rate: ${RATE_FORMS}.`,
    })
  }
  return named.filter((name, i) => placeOf(named, name) === i)
}

const slotsOf = (
  entry: TestEntry,
  kind: "sensitivity" | "specificity",
  protocols: ReadonlyArray<string>,
  key: string,
  parameters: Array<Parameter>,
): Array<Slot> => {
  const slot = (rate: Rate, name: string, place: string): Slot => {
    const beta = interpretRate(rate, place)
    if (typeof beta === "number") return { index: -1, known: beta }
    return { index: parameters.push({ name, prior: { beta } }) - 1, known: 0 }
  }
  const rates = entry[kind]
  if (isRate(rates)) {
    return new Array(Math.max(1, protocols.length)).fill(
      slot(rates, `${kind}[${entry.result}]`, `${key}.${kind}`),
    )
  }
  const stated = Object.entries(rates)
  if (stated.length === 0)
    throw inputError({ key: `${key}.${kind}`, cause: "This is empty.", remedy: "Give a rate." })
  return protocols.map((protocol) => {
    const rate = stated.find(([name]) => placeOf([protocol], name) === 0)?.[1]
    if (rate !== undefined)
      return slot(rate, `${kind}[${entry.result},${protocol}]`, `${key}.${kind}.${protocol}`)
    throw inputError({
      key: `${key}.${kind}`,
      cause: `The protocol "${protocol}" has no ${kind}.`,
      remedy: "Add one.",
    })
  })
}

const inequalitiesOf = (
  { entry, protocols, sensitivity, specificity }: TestRates,
  key: string,
): Array<Inequality> => {
  const ordered = (name: unknown) => {
    const place = isRate(entry.sensitivity) ? -1 : placeOf(protocols, name)
    if (place >= 0) return { name: protocols[place]!, slot: sensitivity[place]! }
    const cause = `"${name}" is not a protocol with a sensitivity of its own.`
    throw inputError({ key: `${key}.order`, cause, remedy: suggest(String(name), protocols) })
  }
  const order = (entry.order ?? []).flatMap((list) =>
    list.slice(1).map((name, i): Inequality => {
      const [low, high] = [ordered(list[i]), ordered(name)]
      return { low: low.slot, high: high.slot, key: `${key}.order`, claim: `${low.name} < ${high.name}` }
    }),
  )
  // A test that does better than chance fixes which class is called affected.
  const claim = "sensitivity + specificity > 1"
  return [
    ...order,
    ...sensitivity.map((low, p) => ({ low, high: specificity[p]!, complement: true, key, claim })),
  ]
}

/** Reads each test's rates, priors and order constraints from the study. */
export const prepareRates = ({ tests: entries, subtypes }: AssayContext): ErrorRates => {
  const problems = new Problems()
  const parameters: Array<Parameter> = []
  const inequalities: Array<Inequality> = []
  const tests = entries.map((entry, t) =>
    problems.check((): TestRates => {
      const key = `tests[${t}]`
      const protocols = protocolsOf(entry, key)
      const test = {
        entry,
        detects: entry.detects === undefined ? 0 : 1 + placeOf(subtypes, entry.detects),
        protocols,
        sensitivity: slotsOf(entry, "sensitivity", protocols, key, parameters),
        specificity: slotsOf(entry, "specificity", protocols, key, parameters),
      }
      inequalities.push(...inequalitiesOf(test, key))
      return test
    }),
  )
  problems.throwIfAny()
  return { tests: tests as Array<TestRates>, parameters: constrain(parameters, inequalities) }
}

const decodeTest = ({ entry, protocols }: TestRates, table: Table) => {
  const problems = new Problems()
  const calls = problems.check(() => table.binary(entry.result, entry))!
  const used = problems.check(() =>
    entry.protocol === undefined ? undefined : table.categories(entry.protocol),
  )
  problems.throwIfAny()
  const column = Float64Array.from(calls)
  if (!used || protocols.length === 0) return { calls, column }
  const places = used.levels.map(() => -1)
  for (const [place, protocol] of protocols.entries()) {
    const first = table.where(entry.protocol!, [protocol]).indexOf(1)
    if (used.codes[first]! >= 0) places[used.codes[first]!] = place
  }
  const strays = new Map<number, Array<number>>()
  for (let j = 0; j < table.size; j++) {
    if (calls[j]! < 0) continue
    const level = used.codes[j]!
    if (level >= 0 && places[level]! >= 0) column[j]! += 2 * places[level]!
    else (strays.get(level) ?? strays.set(level, []).get(level)!).push(table.rows[j]!)
  }
  for (const [level, rows] of strays) {
    const name = used.levels[level]
    const others = rows.length > 1 ? ` (${rows.length} rows in all)` : ""
    const why =
      name === undefined
        ? {
            cause: `There is a result in "${entry.result}" but no protocol${others}.`,
            remedy: "Name the protocol, or empty the result.",
          }
        : {
            cause: `The protocol "${name}" has no prior${others}.`,
            remedy: `Give it a rate under the test "${entry.result}", or correct the cell. ${suggest(name, protocols)}`,
          }
    problems.add({ file: table.file, row: rows[0], column: entry.protocol, ...why })
  }
  problems.throwIfAny()
  return { calls, column }
}

/** A column for each test: −1 where it was not done, and otherwise 2 × the protocol's number + the result. */
export const decodeResults = (rates: ErrorRates, table: Table): DecodedResults => {
  const problems = new Problems()
  const decoded = rates.tests.map((test) => problems.check(() => decodeTest(test, table))!)
  problems.throwIfAny()
  return { columns: decoded.map(({ column }) => column), calls: decoded.map(({ calls }) => calls) }
}

/** Puts other calls into a pattern that starts with the columns of {@link decodeResults}. */
export const withCalls = ({ tests }: ErrorRates, pattern: Float64Array, calls: ArrayLike<number>): void => {
  for (let t = 0; t < tests.length; t++) if (pattern[t]! >= 0) pattern[t] = (pattern[t]! & ~1) + calls[t]!
}
