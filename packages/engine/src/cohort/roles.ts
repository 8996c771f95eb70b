import { type Problem, type Study, suggest } from "@cupel/schema"
import { covariateColumn } from "./covariates.ts"
import { scoreEntries, scoreName } from "./scores.ts"

export const subtypesOf = (study: Study): Array<string> => {
  const named = study.tests.flatMap(({ detects }) => detects ?? [])
  return named.filter(
    (name, i) => named.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === i,
  )
}

/** The `verified` entry, if the statuses are in the study's own table and not in a plan. */
export const verifiedEntry = ({ verified }: Study) =>
  typeof verified === "string"
    ? { column: verified }
    : verified && "column" in verified
      ? verified
      : undefined

/** The columns by which a table's header is recognised. */
export const expectedColumns = (study: Study): Array<string> =>
  [
    study.id,
    ...scoreEntries(study).map(({ column }) => column),
    ...(study.covariates ?? []).map(covariateColumn),
    ...study.tests.map(({ result }) => result),
  ].filter((column) => column !== undefined)

const LIMITS = { scores: 200, covariates: 200, tests: 50 } as const

const sizeProblems = (study: Study): Array<Problem> =>
  (["scores", "covariates", "tests"] as const)
    .filter((key) => (study[key]?.length ?? 0) > LIMITS[key])
    .map((key) => ({
      key,
      cause: `A study may have at most ${LIMITS[key]} ${key}.`,
      remedy: "Leave some out.",
    }))

/** A name used twice would be counted twice, or would let a result predict itself. */
const repeatProblems = (study: Study): Array<Problem> => {
  const roles = [
    ...scoreEntries(study).map((entry, i) => [scoreName(entry), `scores[${i}]`]),
    ...(study.covariates ?? []).map((entry, i) => [covariateColumn(entry), `covariates[${i}]`]),
    ...study.tests.map(({ result }, i) => [result, `tests[${i}].result`]),
    [verifiedEntry(study)?.column, "verified"],
  ]
  return roles.flatMap(([name, key], i) => {
    const earlier = roles.slice(0, i).find(([other]) => other?.toLowerCase() === name?.toLowerCase())
    if (!name || !earlier) return []
    return {
      key,
      cause: `"${name}" is already used as ${earlier[1]}.`,
      remedy: "Use it once, or give the score another name.",
    }
  })
}

const subtypeProblems = (study: Study): Array<Problem> => {
  const subtypes = subtypesOf(study)
  const reserved = study.tests.flatMap(({ detects }, i) =>
    detects === "truth" || detects === "test"
      ? {
          key: `tests[${i}].detects`,
          cause: `"${detects}" already names a target in the results.`,
          remedy: "Rename the subtype.",
        }
      : [],
  )
  const unknown = scoreEntries(study).flatMap(({ predicts }, i) =>
    predicts === undefined || subtypes.includes(predicts)
      ? []
      : {
          key: `scores[${i}].predicts`,
          cause: `No test detects "${predicts}".`,
          remedy: suggest(predicts, subtypes),
        },
  )
  const idle =
    study.subtypeCovariates?.length && subtypes.length < 2
      ? [
          {
            key: "subtypeCovariates",
            cause: "The tests detect fewer than two subtypes.",
            remedy: "Remove this, or add detects to the tests.",
          },
        ]
      : []
  return [...reserved, ...unknown, ...idle]
}

/** What is wrong with the roles that a study gives its columns, whatever the table holds. */
export const roleProblems = (study: Study): Array<Problem> => {
  const tooLarge = sizeProblems(study)
  return tooLarge.length > 0 ? tooLarge : [...repeatProblems(study), ...subtypeProblems(study)]
}
