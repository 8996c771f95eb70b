import { type Extension, type Plugin, POINT_NOUNS, type Points } from "@cupel/plugin"
import { PluginError, suggest } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { guardAssay } from "./assay.ts"
import { guardCombiner } from "./combiner.ts"
import { guardMeasure } from "./measure.ts"
import { guardSampler } from "./sampler.ts"
import { guardScoreModel } from "./score-model.ts"
import { isObject, shown, Watch } from "./watch.ts"

const guards: { readonly [Point in keyof Points]: (watch: Watch, extension: Points[Point]) => object } = {
  scoreModels: guardScoreModel,
  combiners: guardCombiner,
  assays: guardAssay,
  samplers: guardSampler,
  measures: guardMeasure,
}
const points = Object.keys(guards) as Array<keyof Points>

const hasName = (value: unknown): value is Extension =>
  isObject(value) && typeof value.name === "string" && value.name !== ""

const guardPoint = <Point extends keyof Points>(plugin: Plugin, point: Point) => {
  const given = plugin[point] ?? []
  if (!Array.isArray(given) || !given.every(hasName)) {
    const reason = `is malformed: ${point} must be a list, and each ${POINT_NOUNS[point]} in it needs a name.`
    throw new PluginError({ plugin: plugin.name, reason })
  }
  return (plugin[point] ?? []).map((extension: Extension) => {
    const { name, description = "", options } = extension
    const watch = new Watch(plugin, `its ${POINT_NOUNS[point]} "${name}"`)
    watch.require(
      options === undefined || Schema.isSchema(options),
      "has options that are not an Effect 4 Schema.",
    )
    return {
      ...extension,
      name,
      description: String(description),
      ...guards[point](watch, extension as Points[Point]),
    }
  })
}

/**
 * Checks a plugin's form, and wraps its extensions so that whatever they do wrong later is a `PluginError`
 * that names them. `source` names a plugin that has no name of its own.
 */
export const guardPlugin = (given: unknown, url: string | undefined, source: string): Plugin => {
  if (!hasName(given)) {
    const found = isObject(given) ? "has no name" : `is ${shown(given)}`
    const reason = `is malformed: it ${found}. A plugin's module needs a default export such as { name: "mine", combiners: [...] }.`
    throw new PluginError({ plugin: source, reason })
  }
  const keys = ["name", "description", "url", ...points]
  const stray = Object.keys(given).find((key) => !keys.includes(key))
  if (stray !== undefined) {
    const reason = `is malformed: "${stray}" is not a key of a plugin. ${suggest(stray, keys)}`
    throw new PluginError({ plugin: given.name, reason })
  }
  const plugin = { ...given, url }
  return { ...plugin, ...Object.fromEntries(points.map((point) => [point, guardPoint(plugin, point)])) }
}
