import { makeRegistry, type Plugin, Plugins, type Registry } from "@cupel/plugin"
import { attempt, type CupelError, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { builtIn } from "../built-in.ts"
import { guardPlugin, importDefault, importPlugin } from "./import.ts"
import { type ModuleFinder, PluginModules } from "./modules.ts"

/** Workers rebuild a plugin from its URL, so the URL is kept only if it leads to this very plugin. */
const adopt = async (plugin: Plugin, modules: ModuleFinder): Promise<Plugin> => {
  const url = plugin?.url
  const shared =
    url !== undefined && modules.canShare(url) && (await importDefault(url, plugin.name)) === plugin
  return guardPlugin(plugin, shared ? url : undefined, "(given in code)")
}

/**
 * The built-ins, the plugins of the `Plugins` layer, and those that the study file `from` names. A name that
 * the layer already provides is not looked for, and a module that is named twice counts once.
 */
export const loadRegistry = Effect.fnUntraced(function* (
  specifiers: ReadonlyArray<string>,
  from: string,
): Effect.fn.Return<Registry, CupelError> {
  const provided = new Set(yield* Plugins)
  const modules = yield* PluginModules
  return yield* attempt(async () => {
    const plugins = await Promise.all([...provided].map((plugin) => adopt(plugin, modules)))
    const providedNames = plugins.map(({ name }) => name)
    for (const [i, specifier] of specifiers.entries()) {
      if (providedNames.includes(specifier)) continue
      const url = await modules.find(specifier, from).catch(({ message }: Error) => {
        throw inputError({
          key: `plugins[${i}]`,
          cause: `The plugin "${specifier}" was not found.`,
          remedy: message,
        })
      })
      if (!plugins.some((plugin) => plugin.url === url)) plugins.push(await importPlugin(url, specifier))
    }
    return makeRegistry([builtIn, ...plugins])
  })
})
