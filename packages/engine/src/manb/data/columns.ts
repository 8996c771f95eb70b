import { binOf, type Column, type ColumnShape, decileCuts } from "@cupel/manb"
import { inputError, type Table } from "@cupel/schema"
import { labelKey, usualBinary } from "@cupel/tables"

/** All that is needed to read a column of another table in the same way. */
export interface ColumnInfo {
  readonly name: string
  readonly kind: ColumnShape["kind"]
  readonly labels: ReadonlyArray<string>
  /** For an `ordered` column: each level but the first starts just above its cut. */
  readonly cuts?: ReadonlyArray<number> | undefined
}

export const MAX_LEVELS = 1000
/** A column of numbers with more values than this is a measurement, and is cut at its deciles. */
const MOST_NUMERIC_LEVELS = 20

export const shapeOf = ({ kind, labels }: ColumnInfo): ColumnShape => ({ kind, levels: labels.length })

const LETTERS = /^([ACGTID])[ /|:_]?([ACGTID])$/i
const NO_CALL = /^([N0.?-])[ /|:_]?\1$/i

/** `GA` and `a/g` are both AG. Undefined for anything else. */
const letterGenotype = (label: string): string | undefined =>
  LETTERS.exec(label.toUpperCase())?.slice(1).sort().join("")

const genotypeLabels = (levels: ReadonlyArray<string>): Array<string> | undefined => {
  // A column of 00 alone is read as a category; with letters, it is a missing call.
  const called = levels.filter((level) => !NO_CALL.test(level)).map(letterGenotype)
  if (called.length === 0 || called.includes(undefined)) return undefined
  const [a, b, third] = [...new Set(called.join(""))].sort()
  return b && !third ? [a! + a, a + b, b + b] : [...new Set(called as Array<string>)].sort()
}

/** Decides how a column of the training table is read. */
export const describeColumn = (table: Table, name: string): ColumnInfo => {
  const { levels } = table.categories(name)
  const genotypes = genotypeLabels(levels)
  if (genotypes) {
    const biallelic = genotypes.length === 3 && new Set(genotypes.join("")).size === 2
    return { name, kind: biallelic ? "genotype" : "category", labels: genotypes }
  }
  if (levels.length > MOST_NUMERIC_LEVELS && table.kind(name) === "number") {
    const cuts = decileCuts(table.numbers(name))
    const labels = [
      ...cuts.map((cut, i) => `${i > 0 ? `over ${cuts[i - 1]} and ` : ""}up to ${cut}`),
      cuts.length > 0 ? `over ${cuts.at(-1)}` : "any",
    ]
    return { name, kind: "ordered", labels, cuts }
  }
  const mostlyNumbers =
    levels.filter((level) => Number.isFinite(Number(level))).length >
    Math.max(MOST_NUMERIC_LEVELS, 0.9 * levels.length)
  // This throws, naming each cell that keeps the column from being a measurement.
  if (mostlyNumbers) table.numbers(name)
  if (levels.length > MAX_LEVELS || (levels.length > MOST_NUMERIC_LEVELS && levels.length === table.size))
    throw inputError({
      file: table.file,
      column: name,
      cause: `It has ${levels.length} different values, which is too many for a category.`,
      remedy: "If it names the subjects, give it as --id. Otherwise leave it out with --ignore.",
    })
  return { name, kind: "category", labels: levels.length > 0 ? levels : ["(empty)"] }
}

export interface CodedColumn extends Column {
  readonly codes: Int32Array
  /** The labels in the table that are not among the column's. They count as missing. */
  readonly unseen: ReadonlyArray<string>
}

/** Reads a column as `info` says. `rows` gives each subject's row of the table, or −1. */
export const codeColumn = (table: Table, info: ColumnInfo, rows: Int32Array): CodedColumn => {
  const { cuts, labels, name } = info
  if (cuts) {
    const values = table.numbers(name)
    return { ...shapeOf(info), codes: rows.map((row) => binOf(values[row] ?? Number.NaN, cuts)), unseen: [] }
  }
  const { levels, codes } = table.categories(name)
  const letters = labels.every((label) => LETTERS.test(label))
  // Only in a yes-or-no column are 1, TRUE and yes the same thing.
  const binary = labels.length === 2 && usualBinary(labels[0]!)! + usualBinary(labels[1]!)! === 1
  const keyOf = (label: string) =>
    (letters ? letterGenotype(label) : undefined) ??
    (binary ? usualBinary(label) : undefined) ??
    labelKey(label)
  const known = new Map(labels.map((label, level) => [keyOf(label), level]))
  const recoded = levels.map((level) => known.get(keyOf(level)) ?? -1)
  return {
    ...shapeOf(info),
    codes: rows.map((row) => recoded[codes[row] ?? -1] ?? -1),
    unseen: levels.filter((level, i) => recoded[i]! < 0 && !(letters && NO_CALL.test(level))),
  }
}
