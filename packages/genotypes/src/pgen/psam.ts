import { type ByteSource, inputError } from "@cupel/schema"
import type { Samples } from "../source.ts"
import { readWhole } from "../text.ts"

const FAM_COLUMNS = ["FID", "IID", "PAT", "MAT", "SEX", "PHENO1"]
const PREDEFINED = ["FID", "IID", "SID", "PAT", "MAT", "SEX"]

/** The column called PHENO1, or the only phenotype. Among several, none is guessed. */
const phenotypeColumn = (columns: ReadonlyArray<string>): number => {
  const others = columns.filter((name) => !PREDEFINED.includes(name))
  return columns.indexOf(others.length === 1 ? others[0]! : "PHENO1")
}

export const readPsam = async (psam: ByteSource): Promise<Samples> => {
  const lines = new TextDecoder().decode(await readWhole(psam)).split("\n")
  let columns: ReadonlyArray<string> | undefined
  const rows: Array<ReadonlyArray<string>> = []
  lines.forEach((line, i) => {
    const fields = line.match(/\S+/g)
    if (!fields) return
    if (rows.length === 0 && line.startsWith("#")) {
      if (/^#[FI]ID$/.test(fields[0]!)) columns = [fields[0]!.slice(1), ...fields.slice(1)]
      return
    }
    columns ??= FAM_COLUMNS.slice(0, Math.max(5, fields.length))
    if (fields.length < columns.length || !columns.includes("IID"))
      throw inputError({
        file: psam.name,
        row: i + 1,
        cause: columns.includes("IID")
          ? `The line has ${fields.length} fields, not ${columns.length}.`
          : "There is no IID column.",
        remedy:
          "Start with a header such as #IID SEX, give each line a field for each column, and write NA where there is no value.",
      })
    rows.push(fields)
  })
  const names = columns ?? []
  const column = (j: number) => (j < 0 ? undefined : rows.map((fields) => fields[j]!))
  return {
    ids: column(names.indexOf("IID")) ?? [],
    families: column(names.indexOf("FID")),
    phenotypes: column(phenotypeColumn(names)),
  }
}
