import type { Plugin } from "@cupel/plugin"
import { PluginError } from "@cupel/schema"
import { explain } from "./guard/watch.ts"

/** Loaded on demand, so that a run with only the built-ins pays nothing for the guards. */
export const guardPlugin = async (given: unknown, url: string | undefined, source: string): Promise<Plugin> =>
  (await import("./guard/plugin.ts")).guardPlugin(given, url, source)

/** The default export of the module at `url`. `source` is how the user named it. */
export const importDefault = (url: string, source: string): Promise<unknown> =>
  import(/* @vite-ignore */ url).then(
    (module) => module.default,
    (thrown: unknown) => {
      throw new PluginError({ plugin: source, reason: `could not be loaded: ${explain(thrown, url)}` })
    },
  )

/** Loads and guards the plugin that is the default export of the module at `url`. */
export const importPlugin = async (url: string, source = url): Promise<Plugin> =>
  guardPlugin(await importDefault(url, source), url, source)
