import type { Plugin } from "@cupel/plugin"
import { PluginError } from "@cupel/schema"

/** Loads the plugin that is the default export of the module at `url`. */
export const importPlugin = async (url: string): Promise<Plugin> => {
  const module = await import(/* @vite-ignore */ url).catch((thrown: unknown) => {
    throw new PluginError({ plugin: url, reason: `could not be loaded: ${thrown}` })
  })
  return { ...module.default, url }
}
