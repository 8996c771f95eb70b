import { type Command, InvalidArgumentError, Option } from "commander"

/** The flags that every command takes. */
export interface CommonFlags {
  readonly seed?: number | undefined
  readonly threads?: number | undefined
  readonly json?: boolean | undefined
  readonly quiet?: boolean | undefined
}

const numberFlag = (wanted: string, fits: (value: number) => boolean) => (text: string) => {
  if (text.trim() === "" || !fits(Number(text))) throw new InvalidArgumentError(`Give ${wanted}.`)
  return Number(text)
}

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  numberFlag(
    most === Number.MAX_SAFE_INTEGER
      ? `a whole number of ${least} or more`
      : `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  )

export const numberBetween = (low: number, high: number) =>
  numberFlag(`a number above ${low} and below ${high}`, (value) => value > low && value < high)

/**
 * A command's action, from a module that is loaded only when it runs. The module's function takes the
 * command's arguments, then all of its flags.
 */
export const lazily =
  (load: () => Promise<(...input: Array<never>) => Promise<void>>) =>
  async (...given: Array<unknown>): Promise<void> => {
    const command = given.at(-1) as Command
    await (await load())(...([...command.processedArgs, command.optsWithGlobals()] as Array<never>))
  }

/** Reads `--shard 2/8`. */
export const shardFlag = (text: string) => {
  const [index, of] = /^\d+\/\d+$/.test(text) ? text.split("/").map(Number) : []
  if (!index || !of || index > of) throw new InvalidArgumentError("Give a shard as in 2/8, counting from 1.")
  return { index, of }
}

/** The name of a CSV file to write. Under a workbook's name, no spreadsheet would open it. */
export const csvFile = (path: string): string => {
  if (/\.(xlsx?|parquet|gz)$/i.test(path))
    throw new InvalidArgumentError("This is written as plain CSV, so end its name in .csv.")
  return path
}

const delimiter = (text: string): string => {
  const mark = text === "tab" || text === "\\t" ? "\t" : text === "space" ? " " : text
  if (!/^[,;|\t ]$/.test(mark)) throw new InvalidArgumentError('Give ",", ";", "|", tab or space.')
  return mark
}

/** Adds the flags that settle a table which could be read in more than one way. */
export const withTableFlags = (command: Command): Command =>
  command
    .option("--sheet <name>", "the sheet of a workbook that has several")
    .option("--encoding <name>", "the encoding of text that is not UTF-8, such as windows-1252")
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .option("--delimiter <mark>", "what separates the cells: , ; | tab or space", delimiter)
    .option("--header-row <n>", "the row that holds the column names", wholeNumber(1, 1000))
