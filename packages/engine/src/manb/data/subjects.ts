import { isGenotypeFile } from "@cupel/genotypes"
import { attempt, inputError, Problems } from "@cupel/schema"
import { examples, plural } from "@cupel/schema/words"
import { labelKey } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { placesWhere } from "../arrays.ts"
import { type CodedColumn, type ColumnInfo, codeColumn, describeColumn } from "./columns.ts"
import { type Genotypes, openGenotypes, usableRows } from "./genotypes.ts"
import { decodeOutcome, type Outcome, type OutcomeCoding, sortedLabels } from "./outcome.ts"
import {
  FAMILY_COLUMNS,
  otherColumns,
  readJoinedSheet,
  readOwnSheet,
  type Sheet,
  type SheetOptions,
} from "./sheets.ts"

export interface ManbData extends SheetOptions {
  /** One table, or genotype files with the same samples, such as one for each chromosome. */
  readonly data: ReadonlyArray<string>
  /** A table of covariates, joined by id. */
  readonly covar?: string | undefined
}

export interface ManbTrainingData extends ManbData {
  /** A table of outcomes, joined by id. By default they come from the data. */
  readonly pheno?: string | undefined
  /** The outcome's column. */
  readonly target?: string | undefined
  readonly coding?: OutcomeCoding | undefined
  /** Columns of `covar` or `pheno` that join the variants. By default, all of `covar`. */
  readonly covariates?: ReadonlyArray<string> | undefined
  /** Columns that are no features. */
  readonly ignore?: ReadonlyArray<string> | undefined
  /** A column whose equal values stay in one fold. `FID` is the fileset's family id. */
  readonly cluster?: string | undefined
  /** Keep X, Y and MT, where one copy of an allele then counts as two. */
  readonly allChromosomes?: boolean | undefined
  /** The genome build, to be stored with the model. */
  readonly build?: string | undefined
}

/** The subjects, and where their features can be read. */
export interface Subjects {
  readonly ids: ReadonlyArray<string>
  readonly genotypes: Genotypes | undefined
  /** The tables that hold features. */
  readonly sheets: ReadonlyArray<Sheet>
  readonly notes: ReadonlyArray<string>
}

export interface TrainingSubjects extends Subjects, Outcome {
  /** The rows of the genotypes that are features. */
  readonly rows: Int32Array
  readonly infos: ReadonlyArray<ColumnInfo>
  readonly columns: ReadonlyArray<CodedColumn>
  /** Subjects with the same key stay in one fold. */
  readonly keys: ReadonlyArray<string>
  readonly build: string | undefined
  readonly id?: string | undefined
}

const openData = Effect.fnUntraced(function* (options: ManbData, usualId?: string) {
  const { data } = options
  if (data.length > 0 && data.every(isGenotypeFile)) {
    const genotypes = yield* openGenotypes(data)
    return { ids: genotypes.samples.ids, genotypes, sheets: [] }
  }
  const stray = data.find((path) => !isGenotypeFile(path))
  if (data.length !== 1 || /\.(bim|fam|pvar|psam|bcf|bgen|ped)$/i.test(stray!))
    return yield* inputError({
      file: stray,
      cause: "This cannot be used as the data.",
      remedy: "Give one table, or one or more .bed, .pgen, .vcf or .vcf.gz files.",
    })
  const { ids, sheet } = yield* readOwnSheet(stray!, options, usualId)
  return { ids, genotypes: undefined, sheets: [sheet] }
})

/** `usualId` is a table's column of ids, if it has such a column and no other is named. */
export const openSubjects = Effect.fnUntraced(function* (options: ManbData, usualId?: string) {
  const own = yield* openData(options, usualId)
  const joined =
    options.covar === undefined ? undefined : yield* readJoinedSheet(options.covar, own.ids, options)
  return {
    ...own,
    sheets: [...own.sheets, ...(joined ? [joined.sheet] : [])],
    notes: joined?.notes ?? [],
  } satisfies Subjects
})

const targetOf = (
  sheet: Sheet,
  { target, covariates = [], ignore = [], cluster }: ManbTrainingData,
): string => {
  const left = otherColumns(sheet, [...covariates, ...ignore, cluster])
  if (target !== undefined || left.length === 1) return target ?? left[0]!
  throw inputError({
    file: sheet.table.file,
    cause: "It is not clear which column is the outcome.",
    remedy: `Name it with --target. The columns are ${examples(sheet.table.columns)}.`,
  })
}

const readOutcome = ({ genotypes, ids }: Subjects, sheet: Sheet | undefined, options: ManbTrainingData) => {
  if (sheet) {
    const column = targetOf(sheet, options)
    const source = { file: sheet.table.file, column, kind: genotypes ? "phenotypes" : "table" } as const
    return { ...decodeOutcome(sheet.table.categories(column), sheet.rows, source, options.coding), column }
  }
  const file = options.data[0]!
  const { phenotypes } = genotypes!.samples
  if (!phenotypes || options.target !== undefined)
    throw inputError({
      file,
      cause: `It has no ${phenotypes ? `column "${options.target}"` : "phenotype"}.`,
      remedy: "Give a table of ids and outcomes with --pheno.",
    })
  const rows = placesWhere(ids.length)
  return {
    ...decodeOutcome(sortedLabels(phenotypes), rows, { file, kind: "fileset" }, options.coding),
    column: undefined,
  }
}

/** The first sheet that has the column. Where none has, the last one's error names the nearest. */
const sheetWith = (sheets: ReadonlyArray<Sheet>, column: string): Sheet => {
  const sheet = sheets.find(({ table }) => table.has(column)) ?? sheets.at(-1)
  if (!sheet)
    throw inputError({
      column,
      cause: "No table was given that could hold it.",
      remedy: "Add --pheno or --covar.",
    })
  if (!sheet.table.has(column)) sheet.table.text(column)
  return sheet
}

const foldKeys = (
  { ids, genotypes }: Subjects,
  sheets: ReadonlyArray<Sheet>,
  cluster: string | undefined,
) => {
  if (cluster === undefined) return ids
  const families = FAMILY_COLUMNS.includes(cluster.toUpperCase()) ? genotypes?.samples.families : undefined
  // PLINK writes 0 for no family.
  if (families) return families.map((family, j) => (family === "0" ? ids[j]! : `family ${family}`))
  const { table, rows } = sheetWith(sheets, cluster)
  const { levels, codes } = table.categories(cluster)
  return ids.map((id, j) => (codes[rows[j]!]! >= 0 ? `family ${levels[codes[rows[j]!]!]}` : id))
}

const readColumns = (
  { sheets, genotypes }: Subjects,
  all: ReadonlyArray<Sheet>,
  target: string | undefined,
  options: ManbTrainingData,
) => {
  const { covariates, ignore = [], cluster } = options
  const problems = new Problems()
  for (const name of ignore) problems.check(() => sheetWith(all, name))
  const whole = sheets.filter((_, i) => !covariates || (i === 0 && !genotypes))
  const named = [
    ...whole.flatMap((sheet) =>
      otherColumns(sheet, [target, cluster, ...ignore]).map((name) => ({ sheet, name })),
    ),
    ...(covariates ?? []).flatMap(
      (name) => problems.check(() => ({ sheet: sheetWith(all, name), name })) ?? [],
    ),
  ]
  const seen = new Set([target && labelKey(target)])
  for (const name of covariates ?? [])
    if (seen.size === seen.add(labelKey(name)).size)
      problems.add({
        column: name,
        cause: "It is the outcome, or is listed twice.",
        remedy: "Take it out of --covariates.",
      })
  const distinct = [...new Map(named.toReversed().map((column) => [column.name, column])).values()].reverse()
  const read = distinct.flatMap(
    ({ sheet, name }) =>
      problems.check(() => {
        const info = describeColumn(sheet.table, name)
        return { info, column: codeColumn(sheet.table, info, sheet.rows) }
      }) ?? [],
  )
  problems.throwIfAny()
  return { infos: read.map(({ info }) => info), columns: read.map(({ column }) => column) }
}

/** Opens the data, and decodes the outcome and every column that is a feature. */
export const openTraining = Effect.fnUntraced(function* (options: ManbTrainingData) {
  const subjects = yield* openSubjects(options)
  const { genotypes } = subjects
  const pheno =
    options.pheno === undefined ? undefined : yield* readJoinedSheet(options.pheno, subjects.ids, options)
  return yield* attempt((): TrainingSubjects => {
    const sheets = [...subjects.sheets, ...(pheno ? [pheno.sheet] : [])]
    const { outcome, note, column } = readOutcome(
      subjects,
      pheno?.sheet ?? (genotypes ? undefined : sheets[0]),
      options,
    )
    const { infos, columns } = readColumns(subjects, sheets, column, options)
    const { rows, notes } = genotypes
      ? usableRows(genotypes, options.allChromosomes)
      : { rows: new Int32Array(), notes: [] }
    if (rows.length + columns.length === 0)
      throw inputError({
        file: options.data[0],
        cause: `It has no features. ${notes.join(" ")}`.trim(),
        remedy: "Give data with variants or other columns.",
      })
    const binned = infos.filter(({ cuts }) => cuts).map(({ name }) => name)
    if (binned.length > 0)
      notes.push(`Cut ${plural(binned.length, "column")} of numbers at the deciles: ${examples(binned)}.`)
    return {
      ...subjects,
      ...outcome,
      sheets,
      rows,
      infos,
      columns,
      keys: foldKeys(subjects, sheets, options.cluster),
      id: genotypes ? undefined : options.id,
      build: options.build ?? genotypes?.build,
      notes: [...subjects.notes, ...(pheno?.notes ?? []), note, ...notes],
    }
  })
})
