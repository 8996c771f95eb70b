import { bedFormat } from "./bed.ts"
import type { GenotypeFormat } from "./source.ts"

/** Each format by the ending of its main file. All but the commonest are loaded on demand. */
const formats: ReadonlyArray<readonly [RegExp, () => Promise<GenotypeFormat>]> = [
  [/\.bed$/i, async () => bedFormat as GenotypeFormat],
  [/\.pgen$/i, async () => (await import("./pgen/index.ts")).pgenFormat as GenotypeFormat],
  [/\.vcf(\.b?gz)?$/i, async () => (await import("./vcf/index.ts")).vcfFormat as GenotypeFormat],
]

/** Whether `path` names a genotype file, and not a table. */
export const isGenotypeFile = (path: string): boolean => formats.some(([ending]) => ending.test(path))

/** The format of a path for which {@link isGenotypeFile} holds. */
export const formatOf = (path: string): Promise<GenotypeFormat> =>
  formats.find(([ending]) => ending.test(path))![1]()
