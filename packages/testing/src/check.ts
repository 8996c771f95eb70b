import { builtIn, guardPlugin } from "@cupel/engine"
import {
  type Extension,
  makeRegistry,
  type Plugin,
  POINT_NOUNS,
  type Points,
  type Registry,
} from "@cupel/plugin"
import { assayClaims } from "./assay.ts"
import { combinerClaims } from "./combiner.ts"
import type { Example, Examples } from "./examples.ts"
import { measureClaims } from "./measure.ts"
import { samplerClaims } from "./sampler.ts"
import { scoreModelClaims } from "./score-model.ts"
import type { Claims, Trial } from "./trial.ts"

const claimsOf: { readonly [Point in keyof Points]: (trial: Trial<Point, Example>) => Claims } = {
  scoreModels: scoreModelClaims,
  combiners: combinerClaims,
  assays: assayClaims,
  samplers: samplerClaims,
  measures: measureClaims,
}
const points = Object.keys(claimsOf) as Array<keyof Points>

/** One claim about one extension. `failure` says why it is false, if it is. */
export interface Verdict {
  /** Such as `combiner "mine"`. */
  readonly extension: string
  readonly claim: string
  readonly failure?: string
}

/** A plugin failed some checks. `verdicts` holds those that it passed too. */
export class ConformanceError extends Error {
  override readonly name = "ConformanceError"
  readonly verdicts: ReadonlyArray<Verdict>

  constructor(plugin: string, verdicts: ReadonlyArray<Verdict>) {
    const lines = verdicts.flatMap(({ extension, claim, failure }) =>
      failure ? `✗ ${extension} ${claim}\n    ${failure}` : [],
    )
    super([`Plugin "${plugin}" failed ${lines.length} of ${verdicts.length} checks.`, ...lines].join("\n"))
    this.verdicts = verdicts
  }
}

const failureOf = (thrown: unknown): string => (thrown instanceof Error && thrown.message) || String(thrown)

const judge = async (extension: string, setUp: () => Claims): Promise<Array<Verdict>> => {
  const verdicts: Array<Verdict> = []
  let claims: Claims
  try {
    claims = setUp()
  } catch (thrown) {
    return [{ extension, claim: "can be used as in its example", failure: failureOf(thrown) }]
  }
  for (const [claim, check] of Object.entries(claims)) {
    // Sampling with a wrong gradient can take hours, and would tell nothing new.
    if (claim.startsWith("recovers") && verdicts.some(({ failure }) => failure)) continue
    try {
      await check()
      verdicts.push({ extension, claim })
    } catch (thrown) {
      verdicts.push({ extension, claim, failure: failureOf(thrown) })
    }
  }
  return verdicts
}

const judgePoint = async <Point extends keyof Points>(
  point: Point,
  plugin: Plugin,
  examples: Examples,
  registry: Registry,
) => {
  const verdicts: Array<Verdict> = []
  const names = (plugin[point] ?? []).map(({ name }: Extension) => name)
  const stray = Object.keys(examples[point] ?? {}).find((name) => !names.includes(name))
  if (stray !== undefined)
    throw new Error(
      `There is an example for the ${POINT_NOUNS[point]} "${stray}", which the plugin does not supply.`,
    )
  for (const name of names) {
    for (const example of [examples[point]?.[name] ?? {}].flat() as Array<Example>) {
      const choice = { ...example.options, name }
      const setUp = () =>
        claimsOf[point]({
          ...registry.choose(point, choice, `${point}.${name}.options`),
          choice,
          example,
          registry,
          seed: examples.seed ?? 1,
        })
      const options = example.options ? ` with ${JSON.stringify(example.options)}` : ""
      verdicts.push(...(await judge(`${POINT_NOUNS[point]} "${name}"${options}`, setUp)))
    }
  }
  return verdicts
}

/**
 * Checks every extension of a plugin: ranges, determinism, gradients against finite differences, and recovery
 * of known parameters. It rejects with a {@link ConformanceError} that lists each failure, or with a
 * `PluginError` if the plugin is malformed or takes a built-in's name.
 */
export const checkPlugin = async (plugin: Plugin, examples: Examples = {}): Promise<Array<Verdict>> => {
  const guarded = await guardPlugin(plugin, plugin?.url, "(given to checkPlugin)")
  const registry = makeRegistry(plugin === builtIn ? [guarded] : [builtIn, guarded])
  const verdicts: Array<Verdict> = []
  for (const point of points) verdicts.push(...(await judgePoint(point, guarded, examples, registry)))
  if (verdicts.length === 0) throw new Error(`Plugin "${plugin.name}" supplies nothing to check.`)
  if (verdicts.some(({ failure }) => failure)) throw new ConformanceError(plugin.name, verdicts)
  return verdicts
}
