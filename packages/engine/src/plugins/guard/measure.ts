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
  const figure = (method: string, run: () => number, oneClass: () => boolean): number => {
    const value = watch.call(method, run)
    if (Number.isFinite(value) || (typeof value === "number" && (undefinedWhen || oneClass()))) return value
    const advice = typeof value === "number" ? " If it can be undefined, say when in `undefinedWhen`." : ""
    throw watch.fault(`returned ${shown(value)} from ${method}, instead of a finite number.${advice}`)
  }
  // Any ratio is undefined in a stratum or resample that has only one class.
  const isOneClass = (statuses: Float64Array) =>
    [0, 1].some((only) => statuses.every((status) => status === only))
  return {
    compute: (...given) =>
      figure(
        "compute",
        () => measure.compute(...given),
        () => isOneClass(given[1]),
      ),
    ...(fromSums && {
      fromSums: {
        ...fromSums,
        estimate: (tally, options) =>
          figure(
            "estimate",
            () => fromSums.estimate(tally, options),
            () => tally.cases.every((share) => share === 0) || tally.controls.every((share) => share === 0),
          ),
      },
    }),
  }
}
