import { tally } from "@cupel/metrics"
import { expit, stream } from "@cupel/numerics"
import type { Example } from "./examples.ts"
import { brief, type Claims, claim, claimClose, claimRepeatable, type Trial } from "./trial.ts"

const SIZE = 2000

type Subject = readonly [score: number, status: number, weight: number]

export const measureClaims = ({ extension, options, seed }: Trial<"measures", Example>): Claims => {
  const rng = stream(seed, "subjects")
  const uncertain = Array.from({ length: SIZE }, (): Subject => {
    const logOdds = 1.5 * rng.normal() - 1
    return [expit(logOdds), expit(logOdds + rng.normal()), rng.exponential()]
  })
  const certain = uncertain.map(
    ([score, status, weight]): Subject => [score, Number(rng.uniform() < status), weight],
  )

  const arraysOf = (subjects: ReadonlyArray<Subject>) => {
    const sorted = subjects.toSorted((a, b) => a[0] - b[0])
    const total = sorted.reduce((sum, subject) => sum + subject[2], 0)
    const column = (of: (subject: Subject) => number) => Float64Array.from(sorted, of)
    return [
      column(([score]) => score),
      column(([, status]) => status),
      column(([, , weight]) => weight / total),
    ] as const
  }
  const measure = (subjects: ReadonlyArray<Subject>) => extension.compute(...arraysOf(subjects), options)
  const { better, range = [-Infinity, Infinity], fromSums } = extension
  const badness = (value: number) =>
    better === "lower" ? value : better === "higher" ? -value : Math.abs(value - better)
  const scoredBy = (score: (status: number) => number) =>
    certain.map(
      ([, status, weight], j): Subject => [score(j % 50 === 0 ? 1 - status : status), status, weight],
    )

  return {
    "gives a number within its range": () => {
      for (const value of [measure(certain), measure(uncertain)])
        claim(
          value >= range[0] && value <= range[1],
          `It gave ${brief(value)}, which is not in [${range.join(", ")}].`,
        )
    },

    // The guards do the judging here.
    "copes with ties, scores of 0 and 1, one class, and statuses outside [0, 1]": () => {
      measure(certain.map(([score, ...rest]) => [Math.round(score), ...rest]))
      measure(certain.map(([score, , weight]) => [score, 0, weight]))
      measure(uncertain.map(([score, status, weight]) => [score, 1.1 * status - 0.05, weight]))
    },

    "gives the same answer twice": () => claimRepeatable("compute", () => measure(uncertain)),

    "takes an uncertain status as part affected and part not": () => {
      const split = uncertain.flatMap(
        ([score, status, weight]): Array<Subject> => [
          [score, 1, weight * status],
          [score, 0, weight * (1 - status)],
        ],
      )
      // A measure of pairs, such as the AUC, may leave out each subject's pair with itself.
      const wanted = measure(split)
      claimClose(
        measure(uncertain),
        wanted,
        0.002 + 0.01 * Math.abs(wanted),
        "With probabilities as statuses, the measure",
      )
    },

    "does not prefer a score that is the wrong way round": () => {
      const [right, wrong] = [
        (status: number) => 0.02 + 0.96 * status,
        (status: number) => 0.98 - 0.96 * status,
      ].map((score) => measure(scoredBy(score)))
      claim(
        !(badness(right!) > badness(wrong!) + 1e-9),
        `A nearly perfect score gets ${brief(right!)}, and its opposite ${brief(wrong!)}, but \`better\` is ${better}.`,
      )
    },

    ...(fromSums && {
      "estimates from sums what compute gives": () =>
        claimClose(
          fromSums.estimate(tally(...arraysOf(uncertain)), options),
          measure(uncertain),
          1e-8,
          "The estimate from sums",
        ),
    }),
  }
}
