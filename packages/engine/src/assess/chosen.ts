import type { Loss, Tally } from "@cupel/metrics"
import type { Measure, Registry } from "@cupel/plugin"
import { type Choice, isCupelError, type MeasureInfo, PluginError, type Study } from "@cupel/schema"
import { thresholdMeasures, usualMeasures } from "./measures.ts"

/** A measure with its options. `metric` is its name, followed by any options in brackets. */
export interface ChosenMeasure extends MeasureInfo {
  readonly measure: Measure
  readonly options: unknown
  /** The plugin that supplies it. */
  readonly plugin: string
}

export interface ChosenMeasures {
  readonly measures: ReadonlyArray<ChosenMeasure>
  readonly rankBy: ChosenMeasure
}

export type MeasureKeys = Pick<Study, "measures" | "thresholds" | "rankBy">

/** `all` is every figure. `headline` is the prevalence, Brier score, AUC and `rankBy` measure in all subjects. */
export type Extent = "all" | "headline"

export const misbehaved = ({ plugin, measure }: ChosenMeasure, how: string): PluginError =>
  new PluginError({ plugin, reason: `has a measure, "${measure.name}", that ${how}` })

/** Runs a measure's own code, and names it if that throws. */
export const guarded = <A>(chosen: ChosenMeasure, run: () => A): A => {
  try {
    return run()
  } catch (thrown) {
    if (isCupelError(thrown)) throw thrown
    throw misbehaved(chosen, `failed: ${thrown instanceof Error ? thrown.message : String(thrown)}`)
  }
}

export const lossesOf = ({ measure }: ChosenMeasure): ReadonlyArray<(tally: Tally) => Loss> =>
  measure.fromSums?.losses ?? []

const choose = (registry: Registry, choice: Choice, key: string): ChosenMeasure => {
  const { extension: measure, options } = registry.choose("measures", choice, key)
  const given = typeof choice === "string" ? [] : Object.entries(choice).filter(([name]) => name !== "name")
  const settings = given.map(([, value]) => (typeof value === "string" ? value : JSON.stringify(value)))
  const label = measure.label ?? measure.name
  return {
    metric: given.length > 0 ? `${measure.name}[${settings}]` : measure.name,
    label: given.length > 0 ? `${label} (${settings.join(", ")})` : label,
    better: measure.better,
    measure,
    options,
    plugin: registry.plugins.find((plugin) => plugin.measures?.includes(measure))!.name,
  }
}

/** The measures that a study asks for. Throws an `InputError` for an unknown name or a bad option. */
export const chooseMeasures = (
  study: MeasureKeys,
  registry: Registry,
  extent: Extent = "all",
): ChosenMeasures => {
  const listed = [
    ...usualMeasures.map(({ name }) => choose(registry, name, "measures")),
    ...(study.thresholds ?? []).flatMap((threshold) =>
      thresholdMeasures.map(({ name }) => choose(registry, { name, threshold }, "thresholds")),
    ),
    ...(study.measures ?? []).map((choice, i) => choose(registry, choice, `measures[${i}]`)),
  ]
  const name = study.rankBy ?? "brier"
  const ranking =
    listed.find(({ metric }) => metric === name) ??
    listed.find(({ measure }) => measure.name === name) ??
    choose(registry, name, "rankBy")
  const kept = listed.filter(({ metric }) => extent === "all" || metric === "brier" || metric === "auc")
  const byMetric = new Map([...kept, ranking].map((chosen) => [chosen.metric, chosen]))
  return { measures: [...byMetric.values()], rankBy: ranking }
}
