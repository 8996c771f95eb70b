import { closest } from "fastest-levenshtein"

/** A remedy for an unknown name: the nearest known one, then the others while they are few. */
export const suggest = (name: string, known: ReadonlyArray<string>): string => {
  if (known.length === 0) return "There are none to choose from."
  const all = known.length > 1 && known.length <= 12 ? ` The choices are ${known.join(", ")}.` : ""
  return `Did you mean "${closest(name, known)}"?${all}`
}
