import { type Categories, type Coding, inputError } from "@cupel/schema"
import { quoted } from "@cupel/schema/words"
import { cellText, fold, isMissing } from "./cell.ts"
import { type Column, codeRows, spellingsOf } from "./column.ts"
import { faultsOf } from "./faults.ts"

type Label = string | number | boolean

// A leading zero marks a code, not a number: 007 is not 7. Nor is 1,000 taken for 1.
const DECIMAL = /^\+?(-?(?:0|[1-9]\d*))(?:(?:\.|,(?!\d{3}$)|(?<=^-?0),)(\d*))?$/
const SCIENTIFIC = /^-?\d(?:\.\d+)?e[+-]\d{1,2}$/i

const numberLabel = (text: string): string | undefined => {
  if (SCIENTIFIC.test(text)) return String(Number(text))
  const match = text.length <= 40 ? DECIMAL.exec(text) : null
  if (!match) return undefined
  const fraction = match[2]?.replace(/0+$/, "")
  return fraction ? `${match[1]}.${fraction}` : match[1]
}

/** Two labels mean the same when their keys are equal. Use it to match a study's names to a column's levels. */
export const labelKey = (label: Label): string => {
  const text = fold(String(label))
  return numberLabel(text) ?? text
}

const USUAL = new Map<string, 0 | 1>([
  ...["1", "true", "t", "yes", "y", "positive", "pos", "+", "detected"].map((key) => [key, 1] as const),
  ...["0", "false", "f", "no", "n", "negative", "neg", "not detected"].map((key) => [key, 0] as const),
])

/** 1 or 0 for a usual way of writing yes or no. */
export const usualBinary = (label: Label): 0 | 1 | undefined => USUAL.get(labelKey(label))

/** The column's spellings, and for each one its text and how many rows have it. */
const tallySpellings = (column: Column) => {
  const spellings = spellingsOf(column)
  const { distinct, indices } = spellings
  const counts = new Int32Array(distinct.length)
  for (let i = 0; i < indices.length; i++) counts[indices[i]!]!++
  return {
    spellings,
    found: distinct.map((cell, index) => ({ text: cellText(cell), count: counts[index]! })),
  }
}

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** Numbers in rising order, and then text. */
const compareKeys = (a: string, b: string): number => {
  const x = Number(a)
  const y = Number(b)
  return Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || x - y || compareText(a, b)
}

/** A level is named by its commonest spelling. */
export const decodeCategories = (column: Column): Categories => {
  const { found, spellings } = tallySpellings(column)
  const keys = found.map(({ text }) => (isMissing(text) ? undefined : labelKey(text)))
  const commonest = new Map<string, (typeof found)[number]>()
  found.forEach((spelling, index) => {
    const key = keys[index]
    if (key === undefined) return
    const best = commonest.get(key)
    if (!best || (spelling.count - best.count || compareText(spelling.text, best.text)) > 0)
      commonest.set(key, spelling)
  })
  const sorted = [...commonest.keys()].sort(compareKeys)
  const codeOf = new Map<string | undefined, number>(sorted.map((key, code) => [key, code]))
  const codes = keys.map((key) => codeOf.get(key) ?? -1)
  return {
    levels: sorted.map((key) => numberLabel(key) ?? commonest.get(key)!.text),
    codes: codeRows(spellings, codes, new Int32Array(column.rows.length)),
  }
}

const listOf = (labels: Coding["positive"]): ReadonlyArray<Label> =>
  labels === undefined ? [] : typeof labels === "object" ? labels : [labels]

const statedCodes = (column: Column, coding: Coding): Map<string, number> => {
  const stated = new Map<string, number>()
  const lists = [
    [coding.positive, 1],
    [coding.negative, 0],
    [coding.missing, -1],
  ] as const
  for (const [labels, code] of lists)
    for (const key of listOf(labels).map(labelKey)) {
      if ((stated.get(key) ?? code) !== code)
        throw inputError({
          file: column.file,
          column: column.name,
          cause: `${quoted(key)} is listed under more than one of positive, negative and missing.`,
          remedy: "List it once.",
        })
      stated.set(key, code)
    }
  return stated
}

export const decodeBinary = (column: Column, coding: Coding = {}): Int8Array => {
  const stated = statedCodes(column, coding)
  // Under `positive: 0` or `negative: 1` the usual spellings no longer mean what they usually do.
  const overturned = [...stated].some(([key, code]) => code >= 0 && USUAL.get(key) === 1 - code)
  const { found, spellings } = tallySpellings(column)
  const keys = found.map(({ text }) => labelKey(text))
  // Beside a 2 and no 0, a 1 may well mean "no", as it does in PLINK.
  const oneOrTwo = keys.includes("2") && keys.includes("1") && !keys.includes("0") && !stated.has("1")
  const faults = faultsOf(column)
  let first = 0
  const codes = found.map(({ text, count }, index) => {
    const key = keys[index]!
    const usual =
      overturned || (oneOrTwo && key === "1" && stated.get("2") === 1) ? undefined : USUAL.get(key)
    const code = stated.get(key) ?? (isMissing(text) ? -1 : usual)
    if (code !== undefined) return code
    // Spellings are in order of appearance, so each search goes on from the last.
    first = spellings.indices.indexOf(index, first)
    const row = column.rows[first]!
    if (oneOrTwo && key === "2")
      faults.add(
        row,
        "The column is coded 1 and 2, and either could mean positive.",
        "Say which, as in positive: 2 and negative: 1.",
      )
    else
      faults.add(
        row,
        `${quoted(text)}${count > 1 ? `, in ${count} rows,` : ""} is neither positive nor negative.`,
        "Correct it, or list it under positive, negative or missing.",
      )
    return -1
  })
  faults.throwIfAny()
  return codeRows(spellings, codes, new Int8Array(column.rows.length))
}

export const decodeMatches = (column: Column, labels: ReadonlyArray<Label | null>): Uint8Array => {
  const meaning = (label: Label) => usualBinary(label) ?? labelKey(label)
  const { found, spellings } = tallySpellings(column)
  // Only in a yes-or-no column do letters such as F and N mean no.
  const binary = found.every(({ text }) => isMissing(text) || usualBinary(text) !== undefined)
  const keyOf = (label: Label) =>
    binary || !/^[a-z]$/i.test(String(label)) ? meaning(label) : labelKey(label)
  const wanted = new Set(
    labels.map((label) => (label === null || isMissing(String(label)) ? null : keyOf(label))),
  )
  const hits = found.map(({ text }) => Number(wanted.has(isMissing(text) ? null : keyOf(text))))
  return codeRows(spellings, hits, new Uint8Array(column.rows.length))
}
