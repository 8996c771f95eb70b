import { streamState, sum } from "@cupel/numerics"
import { Files } from "@cupel/plugin"
import { attempt, Choice, inputError, type Provenance, Study } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import type { Recipe } from "../cohort/decode.ts"
import type { Fitted } from "../fit/posterior.ts"

/** The version of the output folder's format, which `run.json` and `model.json` carry. */
export const OUTPUT_VERSION = 1

/** All that is needed to apply a fitted model to new subjects. */
export interface StoredModel {
  readonly study: Study
  /** What the study's paths are relative to. */
  readonly studyFile: string
  /** The fingerprints of the plugins' modules at the time of the fit. */
  readonly plugins?: Provenance["inputs"] | undefined
  readonly recipe: Recipe
  readonly fitted: Fitted
}

const Covariates = Schema.Array(
  Schema.Union([
    Schema.Struct({ column: Schema.String, kind: Schema.Literals(["binary", "number"]) }),
    Schema.Struct({
      column: Schema.String,
      kind: Schema.Literal("category"),
      levels: Schema.Array(Schema.String),
    }),
  ]),
)
const Prepared = Schema.Struct({ choice: Choice, state: Schema.optional(Schema.Unknown) })
const Profile = Schema.Struct({
  name: Schema.String,
  mean: Schema.Finite,
  sd: Schema.Finite,
  min: Schema.Finite,
  max: Schema.Finite,
  gaps: Schema.Boolean,
})

const Contents = Schema.Struct({
  study: Study,
  plugins: Schema.optional(Schema.Array(Schema.Struct({ file: Schema.String, sha256: Schema.String }))),
  recipe: Schema.Struct({
    assay: Prepared,
    covariates: Covariates,
    subtypeCovariates: Covariates,
    scores: Schema.Array(Schema.Unknown),
  }),
  specification: Schema.Struct({ combiner: Prepared, subtypeCovariates: Schema.Array(Profile) }),
  draws: Schema.Int.check(Schema.isGreaterThan(0)),
  positions: Schema.Array(Schema.Finite),
})

const Versioned = Schema.Struct({ formatVersion: Schema.Int })

/** The checksum covers `model`, whose plugins' states no schema can check. `studyFile` may be edited. */
const ModelFile = Schema.Struct({ studyFile: Schema.String, checksum: Schema.String, model: Schema.Unknown })

/** It guards against accidents, not forgery. The positions' sum stands for them, being far quicker to hash. */
const checksumOf = ({ positions, ...rest }: { readonly positions: ArrayLike<number> }): string =>
  Array.from(streamState(JSON.stringify(rest), sum(positions)), (word) => (word >>> 0).toString(16)).join("-")

/** The model with its study's path as seen from the output folder, so that the two can move together. */
export const placedIn = (folder: string, model: StoredModel, files: Files["Service"]): StoredModel => ({
  ...model,
  studyFile: files.relative?.(`${folder}/model.json`, model.studyFile) ?? model.studyFile,
})

/** The text of `model.json`. */
export const modelJson = ({ study, studyFile, plugins, recipe, fitted }: StoredModel): string => {
  const { specification, draws, positions } = fitted
  const model = { study, plugins, recipe, specification, draws, positions: Array.from(positions) }
  return `${JSON.stringify({ formatVersion: OUTPUT_VERSION, studyFile, checksum: checksumOf(model), model })}\n`
}

const decodeModel = (text: string, file: string): StoredModel => {
  const decode = <A>(schema: Schema.Codec<A, unknown>, value: unknown, why: string): A =>
    Option.getOrThrowWith(Schema.decodeUnknownOption(schema)(value), () => damaged(why))
  const damaged = (why: string) =>
    inputError({
      file,
      cause: `This model is damaged: ${why}.`,
      remedy: "Copy it again, or rerun cupel evaluate.",
    })
  const json = decode(Schema.fromJsonString(Schema.Unknown), text, "it is cut short, or is not JSON")
  const { formatVersion } = decode(Versioned, json, "it has no format version")
  if (formatVersion > OUTPUT_VERSION) {
    const cause = `This model is in format ${formatVersion}, and this cupel reads up to format ${OUTPUT_VERSION}.`
    throw inputError({ file, cause, remedy: "Upgrade cupel." })
  }
  const { studyFile, checksum, model } = decode(ModelFile, json, "a part of it is missing")
  const { study, plugins, recipe, specification, draws, positions } = decode(
    Contents,
    model,
    "a part of it is wrong",
  )
  if (checksum !== checksumOf(model as typeof Contents.Type))
    throw damaged("it has changed since it was written")
  const withState = ({ choice, state }: typeof Prepared.Type) => ({ choice, state })
  return {
    study,
    studyFile,
    plugins,
    recipe: { ...recipe, assay: withState(recipe.assay) },
    fitted: {
      specification: { ...specification, combiner: withState(specification.combiner) },
      draws,
      positions: Float64Array.from(positions),
    },
  }
}

/** Reads the model in a folder that `evaluate` wrote, or that file itself. */
export const readModel = Effect.fnUntraced(function* (folder: string) {
  const files = yield* Files
  const file = folder.endsWith("model.json") ? folder : files.resolve(`${folder}/run.json`, "model.json")
  if (!(yield* files.exists(file))) {
    return yield* inputError({
      file: folder,
      cause: "There is no model.json here.",
      remedy: "Give the folder that cupel evaluate wrote. A run that did not converge leaves no model.",
    })
  }
  const source = yield* files.open(file)
  const stored = yield* attempt(async () =>
    decodeModel(new TextDecoder().decode(await source.read(0, source.size)), file),
  )
  return { ...stored, studyFile: files.resolve(file, stored.studyFile) }
}, Effect.scoped)
