import type { CrossValidateManbOptions } from "@cupel/engine"
import { isGenotypeFile } from "@cupel/genotypes"
import type { Problem } from "@cupel/schema"

/** What the form holds. An empty name is not given. */
export interface GenomeJob {
  readonly files: ReadonlyArray<File>
  /** The column that holds the class. */
  readonly target: string
  readonly id: string
  readonly cluster: string
  readonly coding: CrossValidateManbOptions["coding"] | ""
  readonly folds: number
  readonly seed: number
  readonly classic: boolean
}

export const NEW_JOB: GenomeJob = {
  files: [],
  target: "",
  id: "",
  cluster: "",
  coding: "",
  folds: 5,
  seed: 1,
  classic: false,
}

/** A file replaces an earlier one of the same name. They are kept in the order of their chromosomes' numbers. */
export const withFiles = (job: GenomeJob, added: ReadonlyArray<File>): GenomeJob => {
  const files = [...new Map([...job.files, ...added].map((file) => [file.name, file])).values()]
  return { ...job, files: files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })) }
}

/** Beside genotypes, a table holds the phenotypes. Alone, it holds the features too. */
export const partsOf = ({ files }: GenomeJob) => {
  const names = files.map(({ name }) => name)
  const genotypes = names.filter(isGenotypeFile)
  const tables = names.filter((name) => /\.(csv|tsv|txt|xlsx|parquet|phe|pheno)(\.gz)?$/i.test(name))
  return genotypes.length > 0
    ? { data: genotypes, pheno: tables[0], tables }
    : { data: tables, pheno: undefined, tables }
}

/** What the form can tell is wrong. The engine checks the rest. */
export const jobProblems = (job: GenomeJob): Array<Problem> => {
  const { data, tables } = partsOf(job)
  const checks: ReadonlyArray<readonly [boolean, Problem]> = [
    [
      data.length > 0,
      { cause: "None of these files holds genotypes.", remedy: "Add a .bed, .pgen or .vcf file." },
    ],
    [tables.length < 2, { cause: "There is more than one table.", remedy: "Remove all but one." }],
    [
      Number.isInteger(job.folds) && job.folds > 1 && job.folds <= 50,
      { key: "folds", cause: "Give a whole number from 2 to 50.", remedy: "" },
    ],
    [
      Number.isInteger(job.seed) && job.seed >= 0,
      { key: "seed", cause: "Give a whole number of 0 or more.", remedy: "" },
    ],
  ]
  return checks.filter(([holds]) => !holds).map(([, problem]) => problem)
}

export const optionsOf = (job: GenomeJob): CrossValidateManbOptions => {
  const { data, pheno } = partsOf(job)
  const { folds, seed, classic } = job
  const [target, id, cluster] = [job.target, job.id, job.cluster].map((name) => name.trim() || undefined)
  return { data, pheno, target, id, cluster, coding: job.coding || undefined, folds, seed, classic }
}

/** Each field's label, under the name of the flag that does the same on the command line. */
export const LABELS = {
  target: "Outcome column",
  id: "Id column",
  cluster: "Family column",
  coding: "Outcome coding",
  folds: "Folds",
  seed: "Random seed",
}

const FLAG = new RegExp(`--(${Object.keys(LABELS).join("|")})\\b`, "g")

/** The engine's messages name flags, which here are fields. */
export const inFormWords = (text: string): string =>
  text.replace(FLAG, (_, field: keyof typeof LABELS) => `“${LABELS[field]}”`).replace(" with --pheno", "")

/** Where in the form a problem is shown: beside the field that caused it or cures it, or else under the files. */
export const placeOf = ({ key, column, remedy }: Problem, job: GenomeJob): string =>
  (key && Object.hasOwn(LABELS, key) ? key : remedy.match(FLAG)?.[0].slice(2)) ??
  (["target", "id", "cluster"] as const).find((field) => column && job[field].trim() === column) ??
  "files"
