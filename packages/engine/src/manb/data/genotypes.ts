import {
  formatOf,
  type Header,
  isHaploidInSome,
  joinVariants,
  repeatedSites,
  type Samples,
  type Sites,
  sitesOf,
  type Variants,
  variantAt,
} from "@cupel/genotypes"
import { Files, Progress, Workers } from "@cupel/plugin"
import { attempt, inputError } from "@cupel/schema"
import { examples, plural } from "@cupel/schema/words"
import { indexTexts } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { type Filesets, KEPT_CALL_BYTES, type Run, readJob } from "../jobs.ts"

export interface Piece extends Run {
  readonly size: number
}

/** One or more filesets with the same samples, read as one. A variant's row is its place in `variants`. */
export interface Genotypes {
  readonly filesets: Filesets
  readonly samples: Samples
  readonly build: string | undefined
  readonly variants: Variants
  readonly sites: Sites
  readonly pieces: ReadonlyArray<Piece>
  /** The size of the main files. */
  readonly bytes: number
}

/** For a larger file, threads are started while its lists of samples and variants are read. */
const LARGE_FILE_BYTES = 200 << 20

const readHeader = Effect.fnUntraced(function* (path: string) {
  const files = yield* Files
  const format = yield* Effect.promise(() => formatOf(path))
  const file = yield* files.open(path)
  const companions = yield* Effect.forEach(format.companions(path), (name) => files.open(name))
  if (file.size > LARGE_FILE_BYTES) yield* (yield* Workers).warm
  return { ...(yield* attempt(() => format.header(file, companions))), path, bytes: file.size }
}, Effect.scoped)

const checkSamples = (headers: ReadonlyArray<Header & { readonly path: string }>): void => {
  const { path, samples } = headers[0]!
  const { ids } = samples
  if (ids.length === 0)
    throw inputError({ file: path, cause: "It has no samples.", remedy: "Give a file with genotypes." })
  const { repeats } = indexTexts(ids)
  if (repeats.length > 0) {
    const repeated = new Set(repeats.map((j) => ids[j]!))
    throw inputError({
      file: path,
      cause: `Some samples share an id (IID): ${examples([...repeated])}.`,
      remedy: "Give each its own, for instance with plink2 --update-ids.",
    })
  }
  for (const other of headers.slice(1))
    if (other.samples.ids.length !== ids.length || other.samples.ids.some((id, j) => id !== ids[j]))
      throw inputError({
        file: other.path,
        cause: `Its samples are not those of ${path}, in the same order.`,
        remedy: "Filesets that are given together must differ only in their variants.",
      })
  const builds = new Set(headers.flatMap(({ build }) => build ?? []))
  if (builds.size > 1)
    throw inputError({
      file: path,
      cause: `The files are on different builds: ${examples([...builds])}.`,
      remedy: "Lift them to one.",
    })
}

/** Reads the files that have no index, to learn their variants. */
const scan = Effect.fnUntraced(function* (filesets: Filesets, runs: ReadonlyArray<Run>, bytes: number) {
  const progress = yield* Progress
  const team = yield* (yield* Workers).start(readJob, filesets, {
    inline: runs.length < 2 || bytes < 4 << 20,
  })
  const found: Array<{ variants: Variants; calls: Uint8Array | undefined }> = []
  let kept = 0
  yield* team.forEach("scan", runs, (part, i) => {
    kept += part.calls?.length ?? Infinity
    found.push(kept > KEPT_CALL_BYTES ? { ...part, calls: undefined } : part)
    progress({ stage: "Reading genotypes", fraction: (i + 1) / runs.length })
  })
  return found
}, Effect.scoped)

/** Opens genotype files. One that is truncated, or does not fit the others, is refused here. */
export const openGenotypes = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const files = yield* Files
  const headers = yield* Effect.forEach(paths, (path) => readHeader(path))
  yield* attempt(() => checkSamples(headers))
  const { samples } = headers[0]!
  const filesets = {
    samples: samples.ids.length,
    files: headers.map(({ path, layout }) => ({ path, layout, shared: files.share(path) })),
  }
  const bytes = headers.reduce((total, header) => total + header.bytes, 0)
  const unindexed = headers.flatMap(({ index, parts }, file) =>
    index ? [] : parts.map((part) => ({ file, part })),
  )
  const scanned = yield* scan(filesets, unindexed, bytes)
  const lists: Array<Variants> = []
  const pieces = headers.flatMap(({ index, parts }, file): Array<Piece> => {
    const own = index ? [] : scanned.splice(0, parts.length)
    lists.push(...(index ? [index.variants] : own.map(({ variants }) => variants)))
    return parts.map((part, i) => ({
      file,
      part,
      size: index?.partSizes[i] ?? own[i]!.variants.size,
      calls: own[i]?.calls,
    }))
  })
  const variants = joinVariants(lists)
  if (variants.size === 0)
    return yield* inputError({
      file: paths[0],
      cause: "It has no variants.",
      remedy: "Give a file with genotypes.",
    })
  const build = headers.find((header) => header.build)?.build
  return { filesets, samples, build, variants, sites: sitesOf(variants), pieces, bytes } satisfies Genotypes
})

/** The rows to train on, and a sentence for each kind that is left out. */
export const usableRows = ({ sites, variants }: Genotypes, allChromosomes = false) => {
  const haploid = sites.chromosomes.map((name) => !allChromosomes && isHaploidInSome(name))
  const repeated = repeatedSites(sites)
  const rows = new Int32Array(sites.size)
  const repeats: Array<number> = []
  let size = 0
  for (let row = 0; row < sites.size; row++) {
    if (haploid[sites.chromosome[row]!]) continue
    if (repeated[row]) repeats.push(row)
    else rows[size++] = row
  }
  const sexed = sites.size - size - repeats.length
  const notes = [
    sexed > 0 &&
      `Left out ${plural(sexed, "variant")} on X, Y or MT (PLINK's 23, 24 and 26), where a person may have one copy. With --all-chromosomes, one copy counts as two.`,
    repeats.length > 0 &&
      `Left out ${plural(repeats.length, "variant")} with the position and alleles of an earlier one: ${examples(repeats.map((row) => variantAt(variants, row).id))}.`,
  ].filter((note) => note !== false)
  return { rows: rows.subarray(0, size), notes }
}
