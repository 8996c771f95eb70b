import { type Likelihood, layoutOf, type Model, makeClassifier } from "@cupel/likelihood"
import { priorCentre } from "@cupel/plugin"
import { type Cohort, inputError, type Problem, UNVERIFIED } from "@cupel/schema"

const SHOWN = 5

const explain = (cohort: Cohort, j: number, risk: number): Pick<Problem, "cause" | "remedy"> => {
  const positive = cohort.tests.filter(({ calls }) => calls[j] === 1)
  const results = cohort.tests
    .filter(({ calls }) => calls[j]! >= 0)
    .map(({ result, calls }) => `${result} is ${calls[j] ? "positive" : "negative"}`)
  const status = cohort.verified?.status[j] ?? UNVERIFIED
  if (status !== UNVERIFIED)
    results.push(
      `the verified status is ${status === 0 ? "unaffected" : (cohort.subtypes[status - 1] ?? "affected")}`,
    )
  const lead = `The model gives this subject zero probability: ${results.join(", ")}`
  if (risk === 0 || risk === 1) {
    return {
      cause: `${lead}, but every column of the pool is ${risk}, so the risk is too.`,
      remedy: "Use the flexible combiner, or set the subject aside with an exclude rule.",
    }
  }
  const exclusive = new Set(positive.flatMap(({ detects }) => detects ?? [])).size > 1
  const rule = positive.map(({ result }) => `{ column: ${result}, is: positive }`).join(", ")
  return {
    cause: exclusive
      ? `${lead}, but subtypes exclude each other and the stated specificities allow no false positive.`
      : `${lead}, and a rate stated as exactly 0 or 1 allows no such disagreement.`,
    remedy: `Correct the cells, give that rate a prior, or set such subjects aside with an exclude rule${exclusive ? `: { all: [${rule}] }` : ""}.`,
  }
}

/** Throws when some subjects' results are impossible at every value of the parameters. */
export const refuseImpossible = (model: Model, cohort: Cohort, sharing: Likelihood): void => {
  const { parameters, size, classes } = layoutOf(model)
  // What is impossible inside the parameters' ranges is impossible everywhere.
  const position = new Float64Array(size).map((_, i) =>
    i < parameters.length ? priorCentre(parameters[i]!.prior) : 1 / (size - parameters.length),
  )
  const risk = new Float64Array(model.size)
  const likelihood = new Float64Array(model.size)
  makeClassifier(model, sharing)(position, risk, new Float64Array(model.size * (classes - 1)), likelihood)
  const impossible = cohort.rows.map((_, j) => j).filter((j) => likelihood[j] === 0)
  if (impossible.length === 0) return
  const { file } = cohort
  const problems: Array<Problem> = Array.from(impossible.subarray(0, SHOWN), (j) => ({
    file,
    row: cohort.rows[j],
    ...explain(cohort, j, risk[j]!),
  }))
  if (impossible.length > SHOWN) {
    problems.push({
      file,
      cause: `${impossible.length - SHOWN} more subjects have zero probability.`,
      remedy: "Treat them likewise.",
    })
  }
  throw inputError(...problems)
}
