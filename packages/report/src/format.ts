import { percent } from "@cupel/schema/words"

/** A probability from a finite number of draws, which is never stated as a certainty. */
export const chance = (p: number): string => (p > 0.99 ? "over 99%" : p < 0.01 ? "under 1%" : percent(p, 0))

/** A label as it reads inside a sentence. Initials and Brier's name keep their capitals. */
export const midSentence = (label: string): string =>
  /^(Brier|.[A-Z])/.test(label) ? label : label.charAt(0).toLowerCase() + label.slice(1)
