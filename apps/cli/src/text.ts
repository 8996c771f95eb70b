import type { Interval } from "@cupel/schema"
import { decimal } from "@cupel/schema/words"

/** Users' text must not steer the terminal, so control characters other than line ends are replaced. */
export const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD")

/** A number with fixed decimals, or a dash when it is undefined. It is in ASCII, for pasting into other programs. */
export const fixed = (value: number, decimals = 3): string => decimal(value, decimals).replace(/[−–]/, "-")

export const withInterval = ({ estimate, lower, upper }: Interval, decimals = 3): string =>
  Number.isFinite(estimate)
    ? `${fixed(estimate, decimals)} (${fixed(lower, decimals)} to ${fixed(upper, decimals)})`
    : "-"

/** Rows of cells as aligned columns. */
export const aligned = (rows: ReadonlyArray<ReadonlyArray<string>>): string => {
  const widths: Array<number> = []
  for (const row of rows)
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length)
  return rows
    .map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i]!)).join("  ")}`.trimEnd())
    .join("\n")
}

/** A paragraph, broken between words to suit a terminal. */
export const wrapped = (text: string, indent = ""): string =>
  (text.trim().match(/\S.{0,96}(?=\s|$)|\S+/g) ?? []).map((line) => indent + line).join("\n")
