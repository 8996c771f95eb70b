// A comparison's options as the command line gives them, and back again for the record.
import { Choice, decodeInput, inputError } from "@cupel/schema"
import { shellWord } from "@cupel/schema/words"
import type { Contest, ContestOptions } from "./prepare.ts"

const parseCombiners = async (text: string): Promise<Array<Choice>> => {
  const { parse } = await import("yaml")
  try {
    return (parse(`[${text}]`, { logLevel: "error" }) as Array<unknown>).map((value) =>
      decodeInput(Choice, value, {}),
    )
  } catch {
    throw inputError({
      key: "--combiner",
      cause: `"${text}" cannot be read.`,
      remedy: "Give names, as in linear,log, or one with options, as in '{ name: linear, select: false }'.",
    })
  }
}

/** Reads `--combiner`, written as in a study file, and `--subset COLUMN=VALUE`, where the value is yes by default. */
export const optionsFromFlags = async (flags: {
  readonly combiner?: ReadonlyArray<string> | undefined
  readonly subset?: ReadonlyArray<string> | undefined
}): Promise<Required<Pick<ContestOptions, "combiners" | "subset">>> => {
  const values = new Map<string, Array<string>>()
  for (const rule of flags.subset ?? []) {
    const [column, ...value] = rule.split("=") as [string, ...Array<string>]
    values.set(column, [...(values.get(column) ?? []), value.length > 0 ? value.join("=") : "yes"])
  }
  return {
    combiners: (await Promise.all((flags.combiner ?? []).map(parseCombiners))).flat(),
    subset: Array.from(values, ([column, is]) => ({ column, is })),
  }
}

const written = (choice: Choice): string =>
  typeof choice === "string" && /^[a-z][\w-]*$/.test(choice) ? choice : JSON.stringify(choice)

/** The flags that give this comparison, quoted for a shell. */
export const flagsOf = ({ folds, combiners, subset, equated }: Contest): Array<string> => [
  `--folds ${folds}`,
  ...combiners.map((choice) => `--combiner ${shellWord(written(choice))}`),
  ...subset.flatMap(({ column, is }) => is.map((value) => `--subset ${shellWord(`${column}=${value}`)}`)),
  ...(equated ? ["--equate"] : []),
]
