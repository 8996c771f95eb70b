/** Users' text must not steer the terminal, so control characters other than line ends are replaced. */
export const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD")

/** A number with fixed decimals, or a dash when it is undefined. */
export const fixed = (value: number, decimals = 3): string =>
  Number.isFinite(value) ? value.toFixed(decimals) : "-"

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
