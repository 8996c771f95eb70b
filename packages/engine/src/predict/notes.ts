import type { Study } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { scoreEntries } from "../cohort/scores.ts"
import type { Newcomers } from "./newcomers.ts"

const tallied = (keys: ReadonlyArray<string>): Array<[string, number]> => {
  const counts = new Map<string, number>()
  for (const key of keys) if (key) counts.set(key, (counts.get(key) ?? 0) + 1)
  return [...counts]
}

/** Each gap as a subject's place and a column. A score that is meant for only some subjects has none. */
const gapsIn = ({ groups }: Newcomers, study: Study): Array<readonly [number, string]> => {
  const entries = scoreEntries(study)
  return groups.flatMap(({ cohort, places }) =>
    [...cohort.scores.filter((_, i) => entries[i]!.appliesTo === undefined), ...cohort.covariates].flatMap(
      ({ name, values }) =>
        Array.from(
          places.filter((_, i) => Number.isNaN(values[i])),
          (place) => [place, name] as const,
        ),
    ),
  )
}

/** What was assumed or left out: for each subject, and in all. `withheld` says why figures are missing. */
export const notesOn = (
  newcomers: Newcomers,
  study: Study,
  withheld: ReadonlyArray<string>,
  risk: Float64Array,
): { remarks: Array<string>; notes: Array<string> } => {
  const gaps = gapsIn(newcomers, study)
  const remarks = [...withheld]
  for (const [place, name] of gaps) remarks[place] = `${remarks[place]} No value for ${name}.`.trim()
  const losses = withheld.map((why, j) => why && `no ${Number.isNaN(risk[j]) ? "risk" : "posterior"}. ${why}`)
  const notes = [
    ...(newcomers.informed ? newcomers.absent : []).map(
      (column) => `There is no column "${column}", so that test counts as not done.`,
    ),
    ...tallied(gaps.map(([, name]) => name)).map(
      ([name, n]) => `${plural(n, "subject")} had no value for ${name}, so only the other columns count.`,
    ),
    ...tallied(losses).map(([why, n]) => `${plural(n, "subject")} got ${why}`),
  ]
  return { remarks, notes }
}
