import type { Cohort, Column } from "@cupel/schema"

type Numbers = Float64Array | Int32Array | Int8Array

export const pick = <A extends Numbers>(
  values: A,
  subjects: ArrayLike<number>,
  picked = new (values.constructor as new (length: number) => A)(subjects.length),
): A => {
  for (let i = 0; i < subjects.length; i++) picked[i] = values[subjects[i]!]!
  return picked
}

/** Numbers groups from 0 as they first appear. Each −1 becomes a group of its own. */
export const renumber = (codes: Int32Array): Int32Array => {
  const numbers = new Map<number, number>()
  return codes.map((code, j) => {
    const key = code < 0 ? -1 - j : code
    return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1
  })
}

/** The cohort of just these subjects, in this order. */
export const subsetCohort = (cohort: Cohort, subjects: ArrayLike<number>): Cohort => {
  const column = <C extends Column>(whole: C): C => ({ ...whole, values: pick(whole.values, subjects) })
  const place = new Int32Array(cohort.size).fill(-1)
  for (let i = 0; i < subjects.length; i++) place[subjects[i]!] = i
  const { verified, cluster, weight } = cohort
  return {
    ...cohort,
    size: subjects.length,
    ids: Array.from(subjects, (j) => cohort.ids[j]!),
    rows: pick(cohort.rows, subjects),
    scores: cohort.scores.map(column),
    covariates: cohort.covariates.map(column),
    subtypeCovariates: cohort.subtypeCovariates.map(column),
    tests: cohort.tests.map((test) => ({ ...test, calls: pick(test.calls, subjects) })),
    results: cohort.results.map((values) => pick(values, subjects)),
    verified: verified && {
      status: pick(verified.status, subjects),
      probability: verified.probability && pick(verified.probability, subjects),
    },
    strata: cohort.strata
      .map(({ name, subjects }) => ({ name, subjects: pick(place, subjects).filter((i) => i >= 0) }))
      .filter((stratum) => stratum.subjects.length > 0),
    cluster: cluster && renumber(pick(cluster, subjects)),
    weight: weight && pick(weight, subjects),
  }
}
