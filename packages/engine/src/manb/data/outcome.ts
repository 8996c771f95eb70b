import { type Categories, inputError } from "@cupel/schema"
import { count, examples, quoted } from "@cupel/schema/words"
import { labelKey, tableFromColumns, usualBinary } from "@cupel/tables"

/** `plink`: 1 is a control, 2 a case, and 0 missing. `01`: 0 is a control and 1 a case. `labels`: each value is a class. */
export type OutcomeCoding = "plink" | "01" | "labels"

export interface Outcome {
  readonly classes: ReadonlyArray<string>
  /** Each subject's class, or −1 where it is unknown. */
  readonly labels: Int32Array
}

/** Where the outcome was read. Only beside genotypes do numbers stand for controls and cases. */
export interface OutcomeSource {
  readonly file: string
  readonly column?: string | undefined
  readonly kind: "fileset" | "phenotypes" | "table"
}

export const MAX_CLASSES = 100
export const PLINK_CLASSES = ["control", "case"]
const MISSING = "-9"
const CODES = { plink: ["1", "2"], "01": ["0", "1"] } as const
const AFFECTED = /^(cases?|affected|diseased?|patients?|present)$/i
const UNAFFECTED = /^(controls?|ctrl|ctl|unaffected|healthy|normal|absent)$/i

export const classSizes = ({ classes, labels }: Outcome): Array<number> => {
  const sizes = classes.map(() => 0)
  for (let j = 0; j < labels.length; j++) if (labels[j]! >= 0) sizes[labels[j]!]!++
  return sizes
}

/** Labels in a table's usual order, with each one's place in it. Labels that mean the same are one. */
export const sortedLabels = (labels: ReadonlyArray<string>): Categories =>
  tableFromColumns("labels", { labels }).categories("labels")

/** Of two classes the unaffected comes first, since the second is the one that is predicted. */
export const orderClasses = (sorted: ReadonlyArray<string>): ReadonlyArray<string> =>
  sorted.length === 2 &&
  (AFFECTED.test(sorted[0]!) || UNAFFECTED.test(sorted[1]!) || usualBinary(sorted[1]!) === 0)
    ? sorted.toReversed()
    : sorted

const isCode = (level: string): boolean => ["0", "1", "2"].includes(level)

const guessCoding = (levels: ReadonlyArray<string>, { kind, file, column }: OutcomeSource): OutcomeCoding => {
  if (kind === "table") return "labels"
  const others = levels.filter((level) => !isCode(level))
  if (
    others.length > 0 &&
    levels.length - others.length > 1 &&
    others.every((level) => Number.isNaN(Number(level)))
  )
    throw inputError({
      file,
      column,
      cause: `It holds ${examples(others)} among the codes of controls and cases.`,
      remedy: "Write NA for an unknown outcome. If each value is a class of its own, add --coding labels.",
    })
  if (others.length > 0) return "labels"
  if (levels.includes("2") || !levels.includes("0")) return "plink"
  if (kind === "phenotypes") return "01"
  if (!levels.includes("1")) return "plink"
  throw inputError({
    file,
    cause: "Its phenotypes are 0 and 1, but PLINK writes 1 for a control, 2 for a case and 0 for missing.",
    remedy:
      "If 0 is a control and 1 a case, add --coding 01. If there are only controls, add --coding plink.",
  })
}

const classesOf = (levels: ReadonlyArray<string>, coding: OutcomeCoding, { file, column }: OutcomeSource) => {
  if (coding !== "labels") {
    const written: ReadonlyArray<string> = CODES[coding]
    const strays = levels.filter((level) => !written.includes(level) && level !== "0")
    if (strays.length > 0)
      throw inputError({
        file,
        column,
        cause: `It holds ${examples(strays)}, which --coding ${coding} does not allow.`,
        remedy: "Correct the values, or use --coding labels.",
      })
    return { classes: PLINK_CLASSES, written }
  }
  if (
    levels.length > MAX_CLASSES ||
    (levels.length > 2 && levels.some((level) => /^-?\d*\.\d+$/.test(level)))
  )
    throw inputError({
      file,
      column,
      cause: `The outcome has ${levels.length} different values, such as ${examples(levels.slice(0, 3))}.`,
      remedy: `MANB predicts a class, not a measurement, and takes ${MAX_CLASSES} classes at most. Group the values, or name another column with --target.`,
    })
  const classes = orderClasses(levels)
  return { classes, written: classes }
}

/** Decodes an outcome, and says how. `rows` gives each subject's row among the `codes`, or −1. */
export const decodeOutcome = (
  { levels, codes }: Categories,
  rows: Int32Array,
  source: OutcomeSource,
  given?: OutcomeCoding,
) => {
  const held = new Uint8Array(levels.length)
  for (let j = 0; j < rows.length; j++) if (codes[rows[j]!]! >= 0) held[codes[rows[j]!]!] = 1
  // Rows of people who are not among the subjects add no class, though their codes show how the file is coded.
  const present = levels.filter((level, k) => held[k] && level !== MISSING)
  const coding = given ?? guessCoding(present.every(isCode) ? levels.filter(isCode) : present, source)
  const { classes, written } = classesOf(present, coding, source)
  const recoded = levels.map((level) => written.findIndex((label) => labelKey(label) === labelKey(level)))
  const labels = rows.map((row) => recoded[codes[row] ?? -1] ?? -1)
  const sizes = classSizes({ classes, labels })
  const unknown = sizes.reduce((left, size) => left - size, labels.length)
  const parts = classes.map(
    (name, c) =>
      `${count(sizes[c]!)} ${coding === "labels" ? quoted(name) : `${name} (coded ${written[c]})`}`,
  )
  const missing = `${count(unknown)} missing${coding === "plink" ? " (0, -9 or empty)" : ""}`
  if (unknown === labels.length)
    throw inputError({
      file: source.file,
      column: source.column,
      cause: "No subject has a known outcome.",
      remedy:
        source.kind === "fileset"
          ? "Give a table of outcomes with --pheno."
          : "Name another column with --target.",
    })
  return {
    outcome: { classes, labels } satisfies Outcome,
    note: `Outcome: ${[...parts, missing].join(", ")}.`,
  }
}

/** A model needs two classes to tell apart. */
export const checkClasses = (
  classes: ReadonlyArray<string>,
  sizes: ArrayLike<number>,
  file: string | undefined,
): void => {
  const present = classes.filter((_, c) => sizes[c]! > 0)
  if (present.length < 2)
    throw inputError({
      file,
      cause: `Every subject with a known outcome is in one class, ${examples(present)}.`,
      remedy: "Check how the outcome is coded: --coding plink reads 1 and 2, and --coding 01 reads 0 and 1.",
    })
}
