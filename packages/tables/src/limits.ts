import { inputError } from "@cupel/schema"
import { count } from "@cupel/schema/words"

/** The largest table that is read. */
export const TABLE_LIMITS = {
  rows: 10_000_000,
  columns: 100_000,
  cells: 200_000_000,
  /** After decompression. */
  bytes: 1_500_000_000,
  /** A workbook is parsed whole, so less of it fits in memory. */
  workbookBytes: 400_000_000,
  rowCharacters: 16_000_000,
} as const

const UNITS: Record<keyof typeof TABLE_LIMITS, string> = {
  rows: "rows",
  columns: "columns",
  cells: "cells",
  bytes: "bytes of data",
  workbookBytes: "bytes of data",
  rowCharacters: "characters in one row",
}

export const checkLimit = (file: string, limit: keyof typeof TABLE_LIMITS, amount: number): void => {
  if (amount <= TABLE_LIMITS[limit]) return
  throw inputError({
    file,
    cause: `It has more than ${count(TABLE_LIMITS[limit])} ${UNITS[limit]}, which is the limit.`,
    remedy:
      {
        workbookBytes: "Save the sheet as CSV.",
        rowCharacters: "Look for a quotation mark that is never closed.",
      }[limit as string] ?? "Keep only the rows and columns that you need.",
  })
}

export const checkShape = (file: string, rows: number, columns: number): void => {
  checkLimit(file, "rows", rows)
  checkLimit(file, "columns", columns)
  checkLimit(file, "cells", rows * columns)
}
