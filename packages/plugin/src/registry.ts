import { type Choice, decodeInput, InputError, inputError, PluginError, suggest } from "@cupel/schema"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { Plugin, Points } from "./plugin.ts"

/** What each extension point is called in prose. */
export const POINT_NOUNS: Readonly<Record<keyof Points, string>> = {
  scoreModels: "score model",
  combiners: "combiner",
  assays: "assay model",
  samplers: "sampler",
  measures: "measure",
}

/** An extension, with the options that the study gave it. */
export interface Chosen<Point extends keyof Points> {
  readonly extension: Points[Point]
  readonly options: unknown
}

/** Every extension of a set of plugins, by point and name. */
export interface Registry {
  readonly plugins: ReadonlyArray<Plugin>
  list<Point extends keyof Points>(point: Point): ReadonlyArray<Points[Point]>
  /** Throws an `InputError`, placed at the study's `key`, for an unknown name or a bad option. */
  choose<Point extends keyof Points>(point: Point, choice: Choice, key: string): Chosen<Point>
}

const supplied = <Point extends keyof Points>(plugin: Plugin, point: Point) =>
  (plugin[point] ?? []) as ReadonlyArray<Points[Point]>

const refuseClashes = (plugins: ReadonlyArray<Plugin>): void => {
  for (const point of Object.keys(POINT_NOUNS) as Array<keyof Points>) {
    const owners = new Map<string, string>()
    for (const plugin of plugins) {
      for (const { name } of supplied(plugin, point)) {
        const owner = owners.get(name)
        if (owner !== undefined) {
          const reason = `supplies the ${POINT_NOUNS[point]} "${name}", as "${owner}" does. Rename one of them.`
          throw new PluginError({ plugin: plugin.name, reason })
        }
        owners.set(name, plugin.name)
      }
    }
  }
}

/** A combiner's pilot is fitted before it, so a circle of pilots would never start. */
const refuseCircles = (plugins: ReadonlyArray<Plugin>): void => {
  const pilots = new Map(
    plugins.flatMap(({ combiners = [] }) => combiners.map(({ name, pilot }) => [name, pilot])),
  )
  for (const plugin of plugins) {
    for (const { name, pilot } of supplied(plugin, "combiners")) {
      const chain = new Set([pilot])
      for (const link of chain) if (link !== undefined) chain.add(pilots.get(link))
      if (chain.has(name)) {
        const reason = `is malformed: the pilots of its combiner "${name}" lead back to it.`
        throw new PluginError({ plugin: plugin.name, reason })
      }
    }
  }
}

/** Throws a `PluginError` when two extensions of one point share a name, or pilots form a circle. */
export const makeRegistry = (plugins: ReadonlyArray<Plugin>): Registry => {
  refuseClashes(plugins)
  refuseCircles(plugins)
  const list: Registry["list"] = (point) => plugins.flatMap((plugin) => supplied(plugin, point))
  return {
    plugins,
    list,
    choose: (point, choice, key) => {
      const { name, ...options } = typeof choice === "string" ? { name: choice } : choice
      const extension = list(point).find((candidate) => candidate.name === name)
      if (!extension) {
        const names = list(point).map((candidate) => candidate.name)
        throw inputError({
          key,
          cause: `There is no ${POINT_NOUNS[point]} "${name}".`,
          remedy: suggest(name, names),
        })
      }
      try {
        return { extension, options: decodeInput(extension.options ?? Schema.Struct({}), options, { key }) }
      } catch (thrown) {
        if (thrown instanceof InputError) throw thrown
        throw new PluginError({
          plugin: plugins.find((plugin) => supplied(plugin, point).includes(extension))!.name,
          reason: `failed: the options of its ${POINT_NOUNS[point]} "${name}" could not be decoded. Their Schema must be made with Effect 4.2, and must not throw.`,
        })
      }
    },
  }
}

/** The plugins that a program adds to the built-in ones. A study file may add more. */
export const Plugins = Context.Reference<ReadonlyArray<Plugin>>("@cupel/plugin/Plugins", {
  defaultValue: () => [],
})

/** Adds plugins to those that are already provided. */
export const pluginLayer = (...plugins: ReadonlyArray<Plugin>): Layer.Layer<never> =>
  Layer.effect(
    Plugins,
    Effect.gen(function* () {
      return [...(yield* Plugins), ...plugins]
    }),
  )
