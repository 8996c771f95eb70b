// The counts in the data that the posterior predictive checks look at.

import { sum } from "@cupel/numerics"
import { type Score, UNVERIFIED } from "@cupel/schema"
import { count, span } from "@cupel/schema/words"
import { everyone, having, inOrderOf } from "../assess/targets.ts"
import { pick } from "../cohort/subset.ts"
import { type Evidence, overall } from "./evidence.ts"

/** What a misfit in a count points to. */
export type CountKind = "positives" | "agreement" | "risk" | "stratum" | "verified"

/** Those of some subjects to whom an event happened. */
export interface Count {
  readonly kind: CountKind
  readonly statistic: string
  readonly subjects: Int32Array
}

/** Some tests giving certain calls, and the counts of it. */
export interface CallEvent {
  readonly tests: ReadonlyArray<number>
  /** Each way for it to happen, as a call for each of the tests. */
  readonly ways: ReadonlyArray<ReadonlyArray<number>>
  readonly counts: ReadonlyArray<Count>
}

const MOST_PAIRED = 8
const MOST_BY_RISK = 3
const RISK_GROUPS = 5
const DIFFERENT = [
  [0, 1],
  [1, 0],
]

/**
 * Cuts some subjects, by the score with the highest AUC, into groups that each expect as many cases. The
 * combined risk would not do: a subject's own result nudges it, which sorts the positives into the top group.
 */
const scoreGroups = (
  { cohort, assessment, subjects: { risk } }: Evidence,
  members: Int32Array,
  groups: number,
) => {
  const aucOf = ({ name }: Score) => overall(assessment, name, "auc")?.estimate || 0
  const best = cohort.scores.toSorted((a, b) => aucOf(b) - aucOf(a))[0]
  if (!best) return []
  const { name, values } = best
  const ascending = inOrderOf(values, having(members, values))
  const total = sum(pick(risk, ascending))
  const cuts = [0]
  for (let i = 0, passed = 0; i < ascending.length - 1; i++) {
    passed += risk[ascending[i]!]!
    const due = passed >= (total * cuts.length) / groups && cuts.length < groups
    if (due && values[ascending[i + 1]!]! > values[ascending[i]!]!) cuts.push(i + 1)
  }
  return (cuts.length > 1 ? cuts : []).map((start, g) => {
    const subjects = ascending.slice(start, cuts[g + 1])
    const words = `${name} from ${span({ lower: values[subjects[0]!]!, upper: values[subjects.at(-1)!]! })}`
    return { subjects: subjects.sort(), words }
  })
}

export const callEvents = (evidence: Evidence): Array<CallEvent> => {
  const { cohort, freed, testing } = evidence
  const { tests } = cohort
  const all = everyone(cohort.size)
  const byRisk = scoreGroups(evidence, all, RISK_GROUPS)
  const event = (
    some: ReadonlyArray<number>,
    ways: CallEvent["ways"],
    counts: ReadonlyArray<Count>,
  ): CallEvent => ({
    tests: some,
    ways,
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
    return event(
      [t],
      [[1]],
      [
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
      ],
    )
  })
  const together = (some: ReadonlyArray<number>, ways: CallEvent["ways"], statistic: string) =>
    event(some, ways, [{ kind: "agreement", statistic, subjects: all }])
  const alike = (a: number) => (b: number) => tests[a]!.detects === tests[b]!.detects
  const paired = testing.order.slice(0, MOST_PAIRED)
  const pairs = paired.flatMap((a, i) =>
    paired
      .slice(i + 1)
      .filter(alike(a))
      .map((b) =>
        together([a, b], DIFFERENT, `Different results on ${tests[a]!.result} and ${tests[b]!.result}`),
      ),
  )
  const unanimous = (tests.length > 2 && testing.order.every(alike(0)) ? ["Negative", "Positive"] : []).map(
    (word, call) =>
      together(testing.order, [tests.map(() => call)], `${word} on all ${count(tests.length)} tests`),
  )
  return [...single, ...pairs, ...unanimous].filter(({ counts }) => counts.length > 0)
}

/** The verified by their results, and again by their scores. Who was verified may depend on both. */
export const verifiedCounts = (evidence: Evidence): Array<Count> => {
  const { tests, verified, size } = evidence.cohort
  if (!verified) return []
  const checked = everyone(size).filter((j) => verified.status[j] !== UNVERIFIED)
  const has = (j: number, call: number) => tests.some(({ calls }) => calls[j] === call)
  const kinds = [
    ["tested positive", true, false],
    ["tested negative", false, true],
    ["had results that differ", true, true],
  ] as const
  return kinds.flatMap(([words, positive, negative]) => {
    const subjects = checked.filter((j) => has(j, 1) === positive && has(j, 0) === negative)
    const lead = `Affected, of the verified who ${words}`
    const halves = scoreGroups(evidence, subjects, 2).map((half) => ({
      statistic: `${lead} and have ${half.words}`,
      subjects: half.subjects,
    }))
    return [{ statistic: lead, subjects }, ...halves]
      .filter((each) => each.subjects.length > 0)
      .map((each): Count => ({ kind: "verified", ...each }))
  })
}
