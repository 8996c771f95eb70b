import { InputError, PluginError, type Problem } from "@cupel/schema"

/** A value as a message should show it. */
export const shown = (value: unknown): string => {
  if (value instanceof Promise) return "a promise"
  if (typeof value === "function") return "a function"
  if (typeof value === "string") return JSON.stringify(value)
  if (Array.isArray(value)) return `a list of ${value.length}`
  return typeof value === "object" && value !== null
    ? `an object of type ${value.constructor?.name ?? "Object"}`
    : String(value)
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(value instanceof Promise)

/** A thrown value in one line, with the file and line that threw it when they are in the folder of `url`. */
export const explain = (thrown: unknown, url: string | undefined): string => {
  if (!(thrown instanceof Error)) return isObject(thrown) ? shown(thrown) : String(thrown)
  const folder = url?.slice(0, url.lastIndexOf("/") + 1)
  const place = folder && thrown.stack?.split(folder)[1]?.match(/^[^:\s]+:\d+/)?.[0]
  return `${thrown.message.split("\n")[0] || thrown.name}${place ? ` (${place})` : ""}`
}

const firstNonJson = (value: unknown, path: string, depth = 0): string | undefined => {
  if (value === null || value === undefined || Number.isFinite(value)) return undefined
  if (typeof value === "string" || typeof value === "boolean") return undefined
  const plain = Array.isArray(value) || (isObject(value) && (value.constructor ?? Object) === Object)
  if (!plain) return `${path} is ${shown(value)}`
  if (depth > 100) return "it contains itself"
  for (const [key, inner] of Object.entries(value)) {
    const found = firstNonJson(inner, `${path}.${key}`, depth + 1)
    if (found) return found
  }
  return undefined
}

/** Holds one extension of a plugin to its contract, and names both when it breaks that. */
export class Watch {
  private readonly plugin: { readonly name: string; readonly url?: string | undefined }
  private readonly extension: string

  /** `extension` reads like `the combiner "mine"`. */
  constructor(plugin: Watch["plugin"], extension: string) {
    this.plugin = plugin
    this.extension = extension
  }

  fault(how: string): PluginError {
    return new PluginError({ plugin: this.plugin.name, reason: `failed: ${this.extension} ${how}` })
  }

  require(holds: unknown, how: string): void {
    if (!holds) throw this.fault(how)
  }

  /**
   * The error to give for what a method threw. Errors are known by their tags, since a plugin may have its
   * own copy of the classes. A `PluginError` comes from another plugin that this one called.
   */
  blame(method: string, thrown: unknown): InputError | PluginError {
    const { _tag, problems, plugin, reason } = isObject(thrown) ? thrown : ({} as Record<string, unknown>)
    if (_tag === "InputError") return new InputError({ problems: problems as Array<Problem> })
    if (_tag === "PluginError") return new PluginError({ plugin: String(plugin), reason: String(reason) })
    return this.fault(`threw in ${method}: ${explain(thrown, this.plugin.url)}`)
  }

  /** Calls a method that must answer at once. */
  call<A>(method: string, run: () => A): A {
    let value: A
    try {
      value = run()
    } catch (thrown) {
      throw this.blame(method, thrown)
    }
    if (!(value instanceof Promise)) return value
    value.catch(() => {})
    throw this.fault(`returned a promise from ${method}, which must not be async.`)
  }

  methods(owner: object, required: ReadonlyArray<string>, optional: ReadonlyArray<string> = []): void {
    for (const name of [...required, ...optional]) {
      const method = (owner as Record<string, unknown>)[name]
      const fits = typeof method === "function" || (method === undefined && optional.includes(name))
      this.require(fits, `needs a function ${name}, and has ${shown(method)}.`)
    }
  }

  /** State that would not survive being saved would make `predict` differ from `evaluate`. */
  json<A>(method: string, state: A): A {
    const found = firstNonJson(state, "state")
    this.require(!found, `returned state from ${method} that cannot be saved as JSON: ${found}.`)
    return (state ?? null) as A
  }

  /** An array or typed array of `length` numbers, each of which `fits`. */
  numbers(
    what: string,
    given: unknown,
    length: number,
    [fits, wanted]: readonly [(value: number) => boolean, string] = [Number.isFinite, "a finite number"],
  ): Float64Array {
    this.require(
      Array.isArray(given) || ArrayBuffer.isView(given),
      `gave ${shown(given)} for ${what}, instead of an array of numbers.`,
    )
    const values = given as ArrayLike<number>
    this.require(values.length === length, `gave ${values.length} values for ${what}, instead of ${length}.`)
    for (let i = 0; i < length; i++) {
      const value = values[i]
      if (typeof value !== "number" || !fits(value))
        throw this.fault(`gave ${shown(value)} at index ${i} of ${what}, instead of ${wanted}.`)
    }
    return values instanceof Float64Array ? values : Float64Array.from(values)
  }

  list<A>(what: string, given: ReadonlyArray<A> | undefined): ReadonlyArray<A> {
    this.require(Array.isArray(given), `gave ${shown(given)} for ${what}, instead of a list.`)
    return given!
  }
}
