import { type ByteSource, inputError } from "@cupel/schema"
import type { Samples } from "../source.ts"
import { readWhole } from "../text.ts"

const FAM_COLUMNS = ["FID", "IID", "PAT", "MAT", "SEX", "PHENO1"]
const PREDEFINED = ["FID", "IID", "SID", "PAT", "MAT", "SEX"]
const REMEDY =
  "Start with a header such as #IID SEX, give each line a field for each column, and write NA where there is no value."

/** The column called PHENO1, or the only phenotype. Among several, none is guessed. */
const phenotypeColumn = (columns: ReadonlyArray<string>): number => {
  const others = columns.filter((name) => !PREDEFINED.includes(name))
  return columns.indexOf(others.length === 1 ? others[0]! : "PHENO1")
}

/** The names of the columns, and the index of the first line below them. With no header it is a `.fam`. */
const readHeader = (lines: ReadonlyArray<string>) => {
  const found = lines.findIndex((line) => line.trim() !== "" && !line.startsWith("#"))
  const first = found < 0 ? lines.length : found
  const header = lines.slice(0, first).findLast((line) => /^#[FI]ID(\s|$)/.test(line))
  const columns =
    header?.slice(1).match(/\S+/g) ??
    FAM_COLUMNS.slice(0, Math.max(5, lines[first]?.match(/\S+/g)?.length ?? 0))
  return { columns, first }
}

export const readPsam = async (psam: ByteSource): Promise<Samples> => {
  const file = psam.name
  const lines = new TextDecoder().decode(await readWhole(psam)).split("\n")
  const { columns, first } = readHeader(lines)
  const [family, id, phenotype] = [columns.indexOf("FID"), columns.indexOf("IID"), phenotypeColumn(columns)]
  if (id < 0) throw inputError({ file, cause: "There is no IID column.", remedy: REMEDY })
  const [families, ids, phenotypes] = [[], [], []] as [Array<string>, Array<string>, Array<string>]
  for (let i = first; i < lines.length; i++) {
    const fields = lines[i]!.match(/\S+/g)
    if (!fields) continue
    if (fields.length < columns.length)
      throw inputError({
        file,
        row: i + 1,
        cause: `The line has ${fields.length} fields, not ${columns.length}.`,
        remedy: REMEDY,
      })
    ids.push(fields[id]!)
    if (family >= 0) families.push(fields[family]!)
    if (phenotype >= 0) phenotypes.push(fields[phenotype]!)
  }
  return {
    ids,
    families: family < 0 ? undefined : families,
    phenotypes: phenotype < 0 ? undefined : phenotypes,
  }
}
