import type { Points, Registry } from "@cupel/plugin"
import { SamplerSettings, Study } from "@cupel/schema"
import { describeExtensions, type ExtensionInfo, type JsonSchema, jsonSchemaOf } from "./describe.ts"

/** Known names are offered and their options checked. Other names pass, since a plugin may supply them. */
const choiceOf = (known: ReadonlyArray<ExtensionInfo>, shared?: JsonSchema): JsonSchema => {
  const name = {
    anyOf: [...known.map(({ name, description }) => ({ const: name, description })), { type: "string" }],
  }
  const withOptions = {
    type: "object",
    properties: { ...shared?.properties, name },
    required: shared ? [] : ["name"],
    allOf: known.map(({ name, options }) => ({
      if: { properties: { name: { const: name } }, required: ["name"] },
      // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
      then: { ...options, properties: { ...shared?.properties, ...options.properties, name: {} } },
    })),
  }
  return { anyOf: [...name.anyOf, withOptions] }
}

/** The study file's JSON Schema for editors, with the options of every extension in the registry. */
export const studyJsonSchema = (registry: Registry): JsonSchema => {
  const extensions = describeExtensions(registry)
  const choice = (point: keyof Points, shared?: JsonSchema) =>
    choiceOf(
      extensions.filter((extension) => extension.point === point),
      shared,
    )
  const study = jsonSchemaOf(Study)
  const { assay, combiner, sampler, measures, scores } = study.properties!
  const [column, entry] = (scores!.items as JsonSchema).anyOf as [JsonSchema, JsonSchema]
  const model = { ...entry.properties!.model, ...choice("scoreModels") }
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "cupel study",
    ...study,
    properties: {
      ...study.properties,
      scores: {
        ...scores,
        items: { anyOf: [column, { ...entry, properties: { ...entry.properties, model } }] },
      },
      assay: { ...assay, ...choice("assays") },
      combiner: { ...combiner, ...choice("combiners") },
      sampler: { ...sampler, ...choice("samplers", jsonSchemaOf(SamplerSettings)) },
      measures: { ...measures, items: choice("measures") },
    },
  }
}
