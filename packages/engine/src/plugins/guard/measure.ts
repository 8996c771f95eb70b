import type { Measure } from "@cupel/plugin"
import { shown, type Watch } from "./watch.ts"

export const guardMeasure = (watch: Watch, measure: Measure): Pick<Measure, "compute" | "fromSums"> => {
  const { better, fromSums, undefinedWhen } = measure
  watch.methods(measure, ["compute"])
  watch.require(
    better === "lower" || better === "higher" || Number.isFinite(better),
    'must set `better` to "lower", "higher" or the ideal number.',
  )
  if (fromSums) watch.methods(fromSums, ["estimate", "resample"], ["thresholds"])
  const figure = (method: string, run: () => number): number => {
    const value = watch.call(method, run)
    if (Number.isFinite(value) || (typeof value === "number" && undefinedWhen)) return value
    const advice = typeof value === "number" ? " If it can be undefined, say when in `undefinedWhen`." : ""
    throw watch.fault(`returned ${shown(value)} from ${method}, instead of a finite number.${advice}`)
  }
  return {
    compute: (...given) => figure("compute", () => measure.compute(...given)),
    ...(fromSums && {
      fromSums: {
        ...fromSums,
        estimate: (...given) => figure("estimate", () => fromSums.estimate(...given)),
      },
    }),
  }
}
