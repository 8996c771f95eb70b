import type { Interval } from "@cupel/schema"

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
export const digitsFor = (value: number): number =>
  value && Number.isFinite(value) ? Math.min(6, Math.max(3, 2 - Math.floor(Math.log10(Math.abs(value))))) : 3

export const count = (value: number): string =>
  Number.isFinite(value) ? String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",") : UNDEFINED

export const percent = (share: number, digits = Math.max(1, digitsFor(share) - 3)): string =>
  Number.isFinite(share) ? `${decimal(100 * share, digits)}%` : UNDEFINED

/** A probability from a finite number of draws, which is never stated as a certainty. */
export const chance = (p: number): string => (p > 0.99 ? "over 99%" : p < 0.01 ? "under 1%" : percent(p, 0))

export const span = ({ lower, upper }: Omit<Interval, "estimate">, digits = digitsFor(upper)): string =>
  `${decimal(lower, digits)} to ${decimal(upper, digits)}`

export const plural = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? "" : "s"}`

/** "a, b and c". Past `most` names, the rest are counted. */
export const listed = (names: ReadonlyArray<string>, most = Infinity): string => {
  const shown =
    names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} others`] : names
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** A label as it reads inside a sentence. Initials and Brier's name keep their capitals. */
export const midSentence = (label: string): string =>
  /^(Brier|.[A-Z])/.test(label) ? label : label.charAt(0).toLowerCase() + label.slice(1)
