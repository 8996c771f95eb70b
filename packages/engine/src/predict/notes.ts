import type { Newcomers } from "./newcomers.ts"

const subjects = (n: number): string => `${n} subject${n === 1 ? "" : "s"}`

const tallied = (keys: ReadonlyArray<string>): Array<[string, number]> => {
  const counts = new Map<string, number>()
  for (const key of keys) if (key) counts.set(key, (counts.get(key) ?? 0) + 1)
  return [...counts]
}

/** What was assumed or left out, a sentence each. */
export const notesOn = (
  { groups, informed, absent }: Newcomers,
  reasons: ReadonlyArray<string>,
  risk: Float64Array,
): Array<string> => {
  const gaps = groups.flatMap(({ cohort }) =>
    [...cohort.scores, ...cohort.covariates].flatMap(({ name, values }) =>
      Array.from(values.filter(Number.isNaN), () => name),
    ),
  )
  const withheld = reasons.map(
    (reason, j) => reason && `no ${Number.isNaN(risk[j]) ? "risk" : "posterior"}. ${reason}`,
  )
  return [
    ...(informed ? absent : []).map(
      (column) => `There is no column "${column}", so that test counts as not done.`,
    ),
    ...tallied(gaps).map(
      ([name, n]) => `${subjects(n)} had no value for ${name}, and rest on the other columns.`,
    ),
    ...tallied(withheld).map(([why, n]) => `${subjects(n)} got ${why}`),
  ]
}
