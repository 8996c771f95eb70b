import { order } from "@cupel/numerics"
import { type ByteSource, InputError, inputError, type Table, type TableOptions } from "@cupel/schema"
import { openingText, readTable } from "@cupel/tables"

/** One chain's rows of a table, in order, without warm-up. */
export interface Chain {
  readonly label: string
  readonly table: Table
  readonly rows: ReadonlyArray<number>
}

const CHAIN = [".chain", "chain", "chain__"]
const ITERATION = [".iteration", "iteration", "iter__", "iter", ".draw", "draw", "draw__"]
const NOT_PARAMETERS = new Set([...CHAIN, ...ITERATION, "rownames"])

/** Stan's names for the sampler's own figures end in two underscores. Of those, only `lp__` should mix. */
export const parametersOf = ({ columns }: Table): Array<string> =>
  columns.filter(
    (name) => !NOT_PARAMETERS.has(name.toLowerCase()) && (name === "lp__" || !name.endsWith("__")),
  )

/** How many warm-up draws begin the file, by the settings that CmdStan writes above its header. */
const savedWarmUp = (opening: string): number => {
  const setting = (name: string) => new RegExp(`^#\\s*${name}\\s*=\\s*(\\w+)`, "m").exec(opening)?.[1]
  if (!["1", "true"].includes(setting("save_warmup") ?? "") || setting("algorithm") === "fixed_param")
    return 0
  return Math.ceil(Number(setting("(?:num_)?warmup") ?? 0) / Number(setting("thin") ?? 1))
}

const refuseGaps = (table: Table, column: string, row: number): void => {
  if (row < 0) return
  const remedy = "Fill it in, or remove the row."
  throw inputError({ file: table.file, row: table.rows[row], column, cause: "The cell is empty.", remedy })
}

/** Each row's number within its chain, or its place in the file if there is no column for that. */
const iterationsOf = (table: Table): Float64Array => {
  const column = ITERATION.find((name) => table.has(name))
  if (column === undefined) return Float64Array.from(table.rows)
  const iterations = table.numbers(column)
  refuseGaps(table, column, iterations.findIndex(Number.isNaN))
  return iterations
}

/** The chains of one file: those that its chain column names, or else one. */
export const readChains = async (source: ByteSource, options: TableOptions): Promise<Array<Chain>> => {
  const table = await readTable(source, { ...options, comment: "#" })
  const column = CHAIN.find((name) => table.has(name))
  // A workbook or a Parquet file has no opening text.
  const opening = table.has("lp__") && column === undefined ? await openingText(source).catch(() => "") : ""
  const labels = column === undefined ? undefined : table.categories(column)
  if (labels) refuseGaps(table, column!, labels.codes.indexOf(-1))
  const chains = (labels?.levels ?? [undefined]).map((level) => ({
    label: level === undefined ? table.file : `chain ${level} of ${table.file}`,
    table,
    rows: [] as Array<number>,
  }))
  const iterations = iterationsOf(table)
  for (const row of order(iterations).subarray(savedWarmUp(opening))) {
    const { rows } = chains[labels?.codes[row] ?? 0]!
    if (rows.length > 0 && iterations[rows.at(-1)!] === iterations[row]) {
      const cause = `Iteration ${iterations[row]} comes twice in one chain.`
      const remedy = 'Give each draw one row, and each chain its own number in a column named ".chain".'
      throw inputError({ file: table.file, row: table.rows[row], cause, remedy })
    }
    rows.push(row)
  }
  return chains
}

const INFINITY = /^[+-]?inf(?:inity)?$/i

/** A sampler can write an infinity, which the table would refuse. It leaves that one parameter undefined. */
export const drawsOf = (table: Table, parameter: string): Float64Array => {
  try {
    return table.numbers(parameter)
  } catch (thrown) {
    const infinite = thrown instanceof InputError && table.text(parameter).some((cell) => INFINITY.test(cell))
    if (!infinite) throw thrown
    const text = table.text(parameter)
    const finite = [...text.keys()].filter((row) => !INFINITY.test(text[row]!))
    const values = new Float64Array(table.size).fill(Infinity)
    for (const [i, value] of table.select(finite).numbers(parameter).entries()) values[finite[i]!] = value
    return values
  }
}

/** Refuses chains that cannot be set side by side. */
export const refuseMismatches = (chains: ReadonlyArray<Chain>): void => {
  const [first] = chains
  const parameters = parametersOf(first!.table)
  for (const { label, table, rows } of chains) {
    const own = parametersOf(table)
    const [ours, theirs] = [new Set(own), new Set(parameters)]
    const odd = own.find((name) => !theirs.has(name)) ?? parameters.find((name) => !ours.has(name))
    if (odd !== undefined) {
      const cause = `Only one of this file and ${first!.table.file} has the column.`
      throw inputError({ file: table.file, column: odd, cause, remedy: "Give the chains of one model." })
    }
    if (rows.length !== first!.rows.length) {
      const cause = `There are ${rows.length} draws in ${label}, but ${first!.rows.length} in ${first!.label}.`
      throw inputError({ cause, remedy: "Let the run finish, or cut the chains to one length." })
    }
  }
}
