/**
 * Numbers and lists as messages and reports write them. `Intl` is not used: its first call loads locale data,
 * which would add a fifth to the time of a short command.
 *
 * @module
 */
import type { Interval } from "./results/assessment.ts"

const UNDEFINED = "–"

/** Fixed decimals with a true minus sign, or a dash when the number is undefined. */
export const decimal = (value: number, digits = 3): string =>
  Number.isFinite(value)
    ? value
        .toFixed(digits)
        .replace(/^-(?=[0.]*$)/, "")
        .replace("-", "−")
    : UNDEFINED

/** Enough decimals for three significant figures, so that a rare condition does not round to nothing. */
export const digitsFor = (value: number): number => {
  const power = Number.isFinite(value) ? Number(value.toExponential().split("e")[1]) : 0
  return Math.min(6, Math.max(3, 2 - power))
}

/** A whole number with commas between its thousands. */
export const count = (value: number): string =>
  Number.isFinite(value) ? String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",") : UNDEFINED

export const percent = (share: number, digits = Math.max(1, digitsFor(share) - 3)): string =>
  Number.isFinite(share) ? `${decimal(100 * share, digits)}%` : UNDEFINED

export const span = ({ lower, upper }: Omit<Interval, "estimate">, digits = digitsFor(upper)): string =>
  `${decimal(lower, digits)} to ${decimal(upper, digits)}`

/** "1 subject", "1,200 subjects". */
export const plural = (n: number, one: string, many = `${one}s`): string =>
  `${count(n)} ${n === 1 ? one : many}`

/** "a, b and c". Past `most` names, the rest are counted. */
export const listed = (names: ReadonlyArray<string>, most = Infinity): string => {
  const shown =
    names.length > most ? [...names.slice(0, most - 1), plural(names.length - most + 1, "other")] : names
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`
}

/** A user's text for a message: short, quoted, and with no control characters to reach a terminal. */
export const quoted = (text: string): string =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text)

/** The first few of a user's names, quoted. */
export const examples = (names: ReadonlyArray<string>): string => listed(names.map(quoted), 6)

/** One argument of a command that is printed for the user to run, quoted where a POSIX shell needs it. */
export const shellWord = (word: string): string =>
  /^[\w=./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)
