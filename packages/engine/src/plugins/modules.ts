import * as Context from "effect/Context"

export interface ModuleFinder {
  /** The URL of the path or package that the study file `from` names. Throws an `Error` that says why not. */
  find(specifier: string, from: string): Promise<string>
  /** Whether a worker may import this module. */
  canShare(url: string): boolean
  /** What `Files` calls the module. */
  pathOf(url: string): string
}

/** How a host finds plugins' modules. By default it has none, so only plugins given as a layer can run. */
export const PluginModules = Context.Reference<ModuleFinder>("@cupel/engine/PluginModules", {
  defaultValue: () => ({
    find: () =>
      Promise.reject(
        new Error("This app runs only the plugins that are bundled into it. Use the command line."),
      ),
    canShare: () => false,
    pathOf: (url) => url,
  }),
})
