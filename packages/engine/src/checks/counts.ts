// The counts in the data that the posterior predictive checks look at.
import { order, sum } from "@cupel/numerics"
import { count, percent } from "@cupel/report/words"
import { UNVERIFIED } from "@cupel/schema"
import { everyone } from "../assess/targets.ts"
import type { Evidence } from "./evidence.ts"

/** What a misfit in a count points to. */
export type CountKind = "positives" | "agreement" | "risk" | "stratum" | "verified"

/** Those of some subjects to whom an event happened. */
export interface Count {
  readonly kind: CountKind
  readonly statistic: string
  readonly subjects: Int32Array
}

/** Some tests all giving one call, and the counts of it. */
export interface CallEvent {
  readonly tests: ReadonlyArray<number>
  readonly call: 0 | 1
  readonly counts: ReadonlyArray<Count>
}

const MOST_PAIRED = 8
const MOST_BY_RISK = 3
const RISK_GROUPS = 5

/** Subjects in rising order of risk, cut into groups that each expect as many cases. */
const riskGroups = (risk: Float64Array, ascending: Int32Array, groups: number) => {
  const total = sum(Float64Array.from(ascending, (j) => risk[j]!))
  const cuts = [0]
  for (let i = 0, passed = 0; i < ascending.length - 1; i++) {
    passed += risk[ascending[i]!]!
    const due = passed >= (total * cuts.length) / groups && cuts.length < groups
    if (due && risk[ascending[i + 1]!]! > risk[ascending[i]!]!) cuts.push(i + 1)
  }
  return cuts.length < 2
    ? []
    : cuts.map((start, g) => {
        const subjects = ascending.slice(start, cuts[g + 1])
        const words = `a combined risk of ${percent(risk[subjects[0]!]!)} to ${percent(risk[subjects.at(-1)!]!)}`
        return { subjects: subjects.sort(), words }
      })
}

export const callEvents = ({ cohort, freed, testing, subjects: { risk } }: Evidence): Array<CallEvent> => {
  const { tests } = cohort
  const all = everyone(cohort.size)
  const byRisk = riskGroups(risk, order(risk), RISK_GROUPS)
  const event = (some: ReadonlyArray<number>, call: 0 | 1, counts: ReadonlyArray<Count>): CallEvent => ({
    tests: some,
    call,
    counts: counts
      .map((each) => ({
        ...each,
        subjects: some.reduce((left, t) => left.filter((j) => tests[t]!.calls[j]! >= 0), each.subjects),
      }))
      .filter(({ subjects }) => subjects.length > 0),
  })
  const single = testing.order.map((t, rank) => {
    const { protocol, protocols } = freed.tests[t]!
    const among = (kind: CountKind, words: string, subjects: Int32Array): Count => ({
      kind,
      statistic: `Positive on ${tests[t]!.result}${words}`,
      subjects,
    })
    return event([t], 1, [
      ...(protocols.length > 0
        ? protocols.map((name, p) =>
            among(
              "positives",
              `, by ${name}`,
              all.filter((j) => protocol[j] === p),
            ),
          )
        : [among("positives", "", all)]),
      ...(rank < MOST_BY_RISK ? byRisk : []).map(({ words, subjects }) =>
        among("risk", `, with ${words}`, subjects),
      ),
      ...(rank === 0 ? cohort.strata : []).map(({ name, subjects }) =>
        among("stratum", `, where ${name}`, subjects),
      ),
    ])
  })
  const together = (some: ReadonlyArray<number>, call: 0 | 1, statistic: string) =>
    event(some, call, [{ kind: "agreement", statistic, subjects: all }])
  const paired = testing.order.slice(0, MOST_PAIRED)
  const pairs = paired.flatMap((a, i) =>
    paired
      .slice(i + 1)
      .map((b) => together([a, b], 1, `Positive on both ${tests[a]!.result} and ${tests[b]!.result}`)),
  )
  const unanimous = (["Negative", "Positive"] as const).map((word, call) =>
    together(testing.order, call as 0 | 1, `${word} on all ${count(tests.length)} tests`),
  )
  return [...single, ...pairs, ...(tests.length > 2 ? unanimous : [])].filter(
    ({ counts }) => counts.length > 0,
  )
}

/** The verified by their results, and again by their risk. Who was verified may depend on both. */
export const verifiedCounts = ({
  cohort: { tests, verified },
  subjects: { risk },
}: Evidence): Array<Count> => {
  if (!verified) return []
  const checked = order(risk).filter((j) => verified.status[j] !== UNVERIFIED)
  const has = (j: number, call: number) => tests.some(({ calls }) => calls[j] === call)
  const kinds = [
    ["tested positive", true, false],
    ["tested negative", false, true],
    ["had results that differ", true, true],
  ] as const
  return kinds.flatMap(([words, positive, negative]) => {
    const subjects = checked.filter((j) => has(j, 1) === positive && has(j, 0) === negative)
    const lead = `Affected, of the verified who ${words}`
    const halves = riskGroups(risk, subjects, 2).map((half) => ({
      statistic: `${lead} and have ${half.words}`,
      subjects: half.subjects,
    }))
    return [{ statistic: lead, subjects }, ...halves]
      .filter((each) => each.subjects.length > 0)
      .map((each): Count => ({ kind: "verified", ...each }))
  })
}
