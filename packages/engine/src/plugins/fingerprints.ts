import { Files, type Plugin, type Registry } from "@cupel/plugin"
import { attempt, PluginError, type Provenance } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { fingerprint } from "../study/fingerprint.ts"
import { PluginModules } from "./modules.ts"

const entryOf = ({ name }: Plugin): string => `plugin ${name}`

/** The SHA-256 of each plugin's own module, for the record of a run. What that module imports is not covered. */
export const fingerprintPlugins = Effect.fnUntraced(function* ({ plugins }: Pick<Registry, "plugins">) {
  const [files, modules] = [yield* Files, yield* PluginModules]
  const inputs: Array<Provenance["inputs"][number]> = []
  for (const plugin of plugins) {
    if (plugin.url === undefined) continue
    const source = yield* files.open(modules.pathOf(plugin.url))
    inputs.push({ ...(yield* attempt(() => fingerprint(source))), file: entryOf(plugin) })
  }
  return inputs
}, Effect.scoped)

/** Stored draws mean nothing under other formulas, so a plugin that can take part in a model must not change. */
export const requireSamePlugins = Effect.fnUntraced(function* (
  registry: Registry,
  fitted: Provenance["inputs"],
) {
  for (const plugin of registry.plugins) {
    const before = fitted.find(({ file }) => file === entryOf(plugin))
    if (!before || ![plugin.scoreModels, plugin.combiners, plugin.assays].some((list) => list?.length))
      continue
    const [now] = yield* fingerprintPlugins({ plugins: [plugin] })
    if (now && now.sha256 !== before.sha256) {
      const reason =
        "has changed since the model was fitted. Restore that version, or run cupel evaluate again."
      return yield* new PluginError({ plugin: plugin.name, reason })
    }
  }
})
