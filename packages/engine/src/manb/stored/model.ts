import type { Model } from "@cupel/manb"
import type { ByteSource } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { pack, type Unpacked, unpack, Whole } from "../../shards/container.ts"
import type { Catalog } from "../catalog.ts"
import { catalogFacts, catalogFields, unpackCatalog } from "./catalog.ts"
import { MODEL } from "./formats.ts"

/** A model, with the names that let it be applied to other data. */
export interface ManbModel {
  readonly catalog: Catalog
  readonly model: Model
  readonly classic: boolean
  /** The number of subjects that it was trained on. */
  readonly subjects: number
}

const Facts = Schema.Struct({
  ...catalogFields,
  classic: Schema.Boolean,
  subjects: Whole,
  expected: Schema.Finite,
})

/** No log odds comes near this, and no sum of smaller numbers overflows. */
export const checkLogOdds = (stored: Unpacked, values: Float64Array): Float64Array => {
  let largest = 0
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]!))
  stored.check(largest < 1e12, "a weight is impossibly large")
  return values
}

export const encodeManbModel = ({ catalog, model, classic, subjects }: ManbModel): Promise<Uint8Array> => {
  const { shares, intercepts, weights, frequencies, arcLogOdds, expected } = model
  const arrays = { variants: catalog.variants.text, shares, intercepts, weights, frequencies, arcLogOdds }
  return pack(MODEL, { ...catalogFacts(catalog), classic, subjects, expected }, arrays)
}

export const decodeManbModel = async (
  source: ByteSource,
): Promise<ManbModel & { readonly digest: string }> => {
  const stored = await unpack(source, MODEL)
  const { classic, subjects, expected, ...names } = stored.facts(Facts)
  const { catalog, features, levels, size } = unpackCatalog(stored, names)
  const width = catalog.classes.length - 1
  const model = {
    features,
    expected,
    shares: stored.array("shares", "f64", width + 1),
    intercepts: checkLogOdds(stored, stored.array("intercepts", "f64", width)),
    weights: checkLogOdds(stored, stored.array("weights", "f64", levels * width)),
    frequencies: stored.array("frequencies", "f32", levels),
    arcLogOdds: stored.array("arcLogOdds", "f32", size),
  }
  const inRange =
    model.shares.every((share) => share > 0 && share < 1) &&
    model.frequencies.every((share) => share >= 0 && share <= 1)
  stored.check(inRange, "a share is not between 0 and 1")
  return { catalog, model, classic, subjects, digest: stored.digest }
}
