// The columns that describe how subjects were sampled, grouped and verified.
import {
  AFFECTED,
  inputError,
  type Stratum,
  type Study,
  suggest,
  type Table,
  UNVERIFIED,
  type Verification,
} from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { labelKey, usualBinary } from "@cupel/tables"

const MOST_STRATA = 200

/** Throws, at the first subject for whom `faulty` holds. */
const refuse = (
  table: Table,
  column: string,
  faulty: (j: number) => boolean,
  cause: string,
  remedy: string,
): void => {
  const rows = table.rows.filter((_, j) => faulty(j))
  const others = rows.length > 1 ? ` So it is in ${plural(rows.length - 1, "more row")}.` : ""
  if (rows.length > 0)
    throw inputError({ file: table.file, row: rows[0], column, cause: cause + others, remedy })
}

/** The groups that occur in one column, or in several crossed. Subjects with an empty cell form a group too. */
export const decodeStrata = (columns: ReadonlyArray<string>, table: Table): Array<Stratum> => {
  let strata = [{ name: "", subjects: table.rows.map((_, j) => j) }]
  for (const column of columns) {
    const { levels, codes } = table.categories(column)
    if (levels.length * strata.length > MOST_STRATA) {
      const cause = `This makes ${levels.length * strata.length} strata, and at most ${MOST_STRATA} are allowed.`
      throw inputError({
        file: table.file,
        column,
        cause,
        remedy: "Group its values into bands, in a new column.",
      })
    }
    strata = strata
      .flatMap(({ name, subjects }) =>
        [...levels, "(missing)"].map((level, code) => ({
          name: `${name}${name && ","}${column}=${level}`,
          subjects: subjects.filter((j) => codes[j] === (code < levels.length ? code : -1)),
        })),
      )
      .filter(({ subjects }) => subjects.length > 0)
  }
  return strata
}

export const decodeWeights = (column: string, table: Table): Float64Array => {
  const weights = table.numbers(column)
  const remedy = "Give every subject a weight above 0, or exclude those who have none."
  refuse(table, column, (j) => !(weights[j]! > 0), "The sampling weight is empty, 0 or negative.", remedy)
  return weights
}

const decodeSubtypeStatus = (column: string, subtypes: ReadonlyArray<string>, table: Table): Int8Array => {
  const { levels, codes } = table.categories(column)
  const statuses = levels.map((level, code) => {
    const subtype = subtypes.findIndex((name) => labelKey(name) === labelKey(level))
    const affected = usualBinary(level)
    if (subtype >= 0) return 1 + subtype
    if (affected !== undefined) return affected ? AFFECTED : 0
    const cause = `"${level}" is not 0, 1 or a subtype.`
    throw inputError({
      file: table.file,
      row: table.rows[codes.indexOf(code)],
      column,
      cause,
      remedy: suggest(level, subtypes),
    })
  })
  return Int8Array.from(codes, (code) => statuses[code] ?? UNVERIFIED)
}

export const decodeVerification = (
  { column, probability: chances, ...coding }: Extract<Study["verified"], { column: string }>,
  subtypes: ReadonlyArray<string>,
  table: Table,
): Verification => {
  const named = subtypes.length > 0 && Object.keys(coding).length === 0
  const status = named
    ? decodeSubtypeStatus(column, subtypes, table)
    : table.binary(column, coding).map((call) => (call === 1 && subtypes.length > 1 ? AFFECTED : call))
  if (chances === undefined) return { status }
  // Only a verified subject's chance enters the correction, so the others may be left empty.
  const probability = table
    .numbers(chances)
    .map((p, j) => (Number.isNaN(p) && status[j] === UNVERIFIED ? 1 : p))
  refuse(
    table,
    chances,
    (j) => !(probability[j]! > 0 && probability[j]! <= 1),
    "The chance of being verified is not above 0 and at most 1.",
    "The correction needs every subject to have had a chance. If some had none, leave probability out of the study.",
  )
  return { status, probability }
}
