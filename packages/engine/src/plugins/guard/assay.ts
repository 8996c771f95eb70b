import type { AssayModel } from "@cupel/plugin"
import { asProbability, checkParameters, isPlausible, withValues } from "./parameters.ts"
import type { Watch } from "./watch.ts"

const CALL = [(call: number) => call === 1 || call === 0 || call === -1, "1, 0 or -1"] as const

export const guardAssay = (watch: Watch, assay: AssayModel): Omit<AssayModel, "name" | "description"> => {
  watch.methods(assay, ["prepare", "decode", "parameters", "probabilities"], ["gradient", "withCalls"])
  const parametersOf = (state: unknown) =>
    checkParameters(
      watch,
      "parameters",
      watch.call("parameters", () => assay.parameters(state)),
    )

  const gradient: AssayModel["gradient"] = (state, values, pattern, adjoint, out) => {
    const before = out.subarray(0, values.length).every(Number.isFinite)
    const sound = () =>
      before && adjoint.every((slope) => Math.abs(slope) < 1e100) && isPlausible(parametersOf(state), values)
    try {
      assay.gradient!(state, values, pattern, adjoint, out)
    } catch (thrown) {
      if (sound()) throw watch.blame("gradient", thrown)
      out.fill(Number.NaN)
    }
    for (let i = 0; i < values.length; i++) {
      if (!Number.isFinite(out[i]) && sound())
        throw watch.fault(`gave a gradient of ${out[i]}${withValues(parametersOf(state), values)}.`)
    }
  }

  const decode: AssayModel["decode"] = (state, table) => {
    const decoded = watch.call("decode", () => assay.decode(state, table))
    return {
      calls: watch
        .list("the decoded calls", decoded?.calls)
        .map((call, t) => Int8Array.from(watch.numbers(`the calls of test ${t}`, call, table.size, CALL))),
      columns: watch
        .list("the decoded columns", decoded.columns)
        .map((column, m) => watch.numbers(`decoded column ${m}`, column, table.size)),
    }
  }

  return {
    prepare: (context, options) => {
      const state = watch.json(
        "prepare",
        watch.call("prepare", () => assay.prepare(context, options)),
      )
      const [given, wanted] = [decode(state, context.table).calls.length, context.tests.length]
      watch.require(given === wanted, `decoded the calls of ${given} tests, instead of ${wanted}.`)
      return state
    },
    decode,
    parameters: parametersOf,
    probabilities: (state, values, pattern, out) => {
      // So that a class which the plugin forgets is noticed.
      out.fill(Number.NaN)
      try {
        assay.probabilities(state, values, pattern, out)
      } catch (thrown) {
        if (isPlausible(parametersOf(state), values)) throw watch.blame("probabilities", thrown)
      }
      for (let k = 0; k < out.length; k++) {
        const chance = asProbability(out[k])
        if (Number.isNaN(chance) && isPlausible(parametersOf(state), values)) {
          throw watch.fault(
            `set ${out[k]} for class ${k} of the pattern [${pattern}], instead of a probability from 0 to 1${withValues(parametersOf(state), values)}.`,
          )
        }
        out[k] = chance
      }
    },
    ...(assay.gradient && { gradient }),
    ...(assay.withCalls && {
      withCalls: (...given) => watch.call("withCalls", () => assay.withCalls!(...given)),
    }),
  }
}
