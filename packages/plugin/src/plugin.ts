import type { AssayModel } from "./assay.ts"
import type { RiskCombiner } from "./combiner.ts"
import type { Measure } from "./measure.ts"
import type { Sampler } from "./sampler.ts"
import type { ScoreModel } from "./score-model.ts"

/** The five extension points, by the key under which a plugin supplies them. */
export interface Points {
  readonly scoreModels: ScoreModel
  readonly combiners: RiskCombiner
  readonly assays: AssayModel
  readonly samplers: Sampler
  readonly measures: Measure
}

export type Plugin = {
  /** What messages call it. A package should use its own name. */
  readonly name: string
  readonly description?: string | undefined
  /**
   * `import.meta.url` of a module whose default export is this plugin, so that worker threads can load it.
   * A plugin named in a study file gets one by itself. Without one, it runs in the calling thread.
   */
  readonly url?: string | undefined
} & { readonly [Point in keyof Points]?: ReadonlyArray<Points[Point]> }

export const definePlugin = (plugin: Plugin): Plugin => plugin
