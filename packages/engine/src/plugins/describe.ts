import { type Extension, POINT_NOUNS, type Points, type Registry } from "@cupel/plugin"
import * as Schema from "effect/Schema"

/** The parts of a JSON Schema that describe options. */
export interface JsonSchema {
  readonly [keyword: string]: unknown
  readonly description?: string
  readonly properties?: Readonly<Record<string, JsonSchema>>
  readonly required?: ReadonlyArray<string>
}

export interface ExtensionInfo {
  readonly point: keyof Points
  readonly name: string
  readonly plugin: string
  readonly description: string
  readonly options: JsonSchema
}

const NULL = JSON.stringify({ type: "null" })

/** Effect writes an optional key as "this or null", but a study file must leave such a key out. */
const withoutNull = (schema: JsonSchema): JsonSchema => {
  const { anyOf, ...rest } = schema as { anyOf?: Array<JsonSchema> }
  if (JSON.stringify(anyOf?.at(-1)) !== NULL) return schema
  return anyOf!.length === 2 ? { ...anyOf![0], ...rest } : { ...rest, anyOf: anyOf!.slice(0, -1) }
}

export const jsonSchemaOf = (schema: Schema.Top): JsonSchema => {
  const document = Schema.toJsonSchemaDocument(schema, {
    onExcessProperty: "error",
    referencePolicy: () => undefined,
  })
  return JSON.parse(JSON.stringify(document.schema), (_, node) => {
    if (node?.type !== "object" || !node.properties) return node
    for (const key of Object.keys(node.properties))
      if (!node.required?.includes(key)) node.properties[key] = withoutNull(node.properties[key])
    return node
  })
}

const optionsOf = ({ options }: Extension): JsonSchema =>
  options ? jsonSchemaOf(options) : { type: "object", properties: {}, additionalProperties: false }

/** Every extension in a registry, with its options as JSON Schema. */
export const describeExtensions = ({ plugins }: Registry): Array<ExtensionInfo> =>
  (Object.keys(POINT_NOUNS) as Array<keyof Points>).flatMap((point) =>
    plugins.flatMap((plugin) =>
      (plugin[point] ?? []).map((extension: Extension) => ({
        point,
        name: extension.name,
        plugin: plugin.name,
        description: extension.description,
        options: optionsOf(extension),
      })),
    ),
  )
