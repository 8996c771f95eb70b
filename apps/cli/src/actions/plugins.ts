import {
  describeExtensions,
  type ExtensionInfo,
  type JsonSchema,
  loadRegistry,
  loadStudy,
  studyJsonSchema,
} from "@cupel/engine"
import { makeRegistry, POINT_NOUNS, type Points } from "@cupel/plugin"
import { attempt, InputError, inputError, isStudyFile } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { wrapped } from "../text.ts"

const studyKeys: Readonly<Record<keyof Points, string>> = {
  scoreModels: "scores: [{ model: NAME }]",
  combiners: "combiner: NAME",
  assays: "assay: NAME",
  samplers: "sampler: NAME",
  measures: "measures: [NAME]",
}

const nouns: Readonly<Record<string, string>> = {
  string: "text",
  integer: "whole number",
  boolean: "true or false",
  array: "list",
  object: "mapping",
}

const kindOf = (schema: JsonSchema): string => {
  if (Array.isArray(schema.enum)) return schema.enum.join(" or ")
  if (Array.isArray(schema.anyOf)) return [...new Set(schema.anyOf.map(kindOf))].join(" or ")
  const kind = nouns[String(schema.type)] ?? String(schema.type ?? "any value")
  return "minimum" in schema && "maximum" in schema
    ? `${kind} from ${schema.minimum} to ${schema.maximum}`
    : kind
}

const entry = ({ name, plugin, description, options }: ExtensionInfo, builtIn: string): Array<string> => [
  `  ${name}${plugin === builtIn ? "" : `  (from ${plugin})`}`,
  ...(description ? [wrapped(description, "      ")] : []),
  ...Object.entries(options.properties ?? {}).map(([key, schema]) => {
    const need = options.required?.includes(key) ? ", required" : ""
    return wrapped(
      `${key} (${kindOf(schema)}${need})${schema.description ? `: ${schema.description}` : ""}`,
      "        ",
    )
  }),
]

const listing = (extensions: ReadonlyArray<ExtensionInfo>): string =>
  (Object.keys(studyKeys) as Array<keyof Points>)
    .map((point) =>
      [
        `${POINT_NOUNS[point].toUpperCase()}S  ${studyKeys[point]}`,
        ...extensions
          .filter((info) => info.point === point)
          .flatMap((info) => entry(info, extensions[0]!.plugin)),
      ].join("\n"),
    )
    .concat("To give options, write { name: NAME, OPTION: VALUE } in place of NAME.")
    .join("\n\n")

const registryOf = Effect.fnUntraced(function* (sources: ReadonlyArray<string>) {
  const named = yield* loadRegistry(
    sources.filter((source) => !isStudyFile(source)),
    "study.yaml",
  ).pipe(
    // These names come from the command line, so they have no place in a study file.
    Effect.mapError((error) =>
      error instanceof InputError
        ? inputError(...error.problems.map(({ key, ...problem }) => problem))
        : error,
    ),
  )
  const studies = yield* Effect.forEach(sources.filter(isStudyFile), (file) => loadStudy(file))
  const plugins = [named, ...studies.map(({ registry }) => registry)].flatMap(({ plugins }) => plugins)
  return yield* attempt(() =>
    makeRegistry([...new Map(plugins.map((plugin) => [plugin.url, plugin])).values()]),
  )
})

export const pluginsAction = (
  sources: ReadonlyArray<string>,
  flags: CommonFlags & { readonly schema?: boolean },
): Promise<void> =>
  flags.schema
    ? execute({ ...flags, json: true }, registryOf(sources), { text: String, json: studyJsonSchema })
    : execute(flags, Effect.map(registryOf(sources), describeExtensions), {
        text: listing,
        json: (all) => all,
      })
