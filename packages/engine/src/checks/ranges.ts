import { groupSubjects, Likelihood, type Model, makeClassifier } from "@cupel/likelihood"
import { clamp } from "@cupel/numerics"
import type { Parameter } from "@cupel/plugin"
import { anyPositive, type Checks } from "@cupel/schema"
import { chooseMeasures } from "../assess/chosen.ts"
import { anyClass } from "../assess/impute.ts"
import { pick } from "../cohort/subset.ts"
import { type Evidence, headlineFigures, overall } from "./evidence.ts"
import { ENOUGH_VERIFIED } from "./identify.ts"
import { findMode, refittable } from "./refit.ts"
import { withVerified } from "./sweep.ts"

/** Smaller sites share one prevalence. */
const SMALL_SITE = 30

/** The latent class model of the results alone, with a row for each cell and a prevalence for each site. */
const testsAlone = ({ cohort, model, testing: { sites } }: Evidence) => {
  const sizes = new Int32Array(sites.first.length)
  for (const site of sites.of) sizes[site]!++
  const pooled = groupSubjects([sites.of.map((site) => (sizes[site]! < SMALL_SITE ? -1 : site))], cohort.size)
  const { verified } = model
  const cells = groupSubjects([pooled.of, ...cohort.results, ...(verified ? [verified] : [])], cohort.size)
  const weight = new Float64Array(cells.first.length)
  for (let j = 0; j < cohort.size; j++) weight[cells.of[j]!]! += model.weight?.[j] ?? 1
  const design = pooled.first.map((_, site) =>
    Float64Array.from(cells.first, (j) => +(pooled.of[j] === site)),
  )
  const terms = design.map(
    (_, site): Parameter => ({ name: `site[${site}]`, prior: { studentT: [3, 0, 2.5] } }),
  )
  const compact: Model = {
    ...model,
    size: cells.first.length,
    results: cohort.results.map((column) => pick(column, cells.first)),
    verified: verified && pick(verified, cells.first),
    weight,
    design,
    structure: { weights: { kind: "real", terms }, link: "logistic" },
    subtypeDesign: design.slice(1).map((values, site) => ({ name: `site ${site}`, values })),
  }
  return { compact, cellOf: cells.of }
}

/** Each subject's probability of the condition if, given the results, the scores say nothing more of it. */
const statusesFromTests = (evidence: Evidence): Float64Array | undefined => {
  const { cohort, identification, fit, subjects } = evidence
  const { compact, cellOf } = testsAlone(evidence)
  const held = fit.parameters.filter(({ parameter }) => identification.unsettledAlone.includes(parameter))
  const mode = findMode(
    refittable(new Likelihood(compact)),
    new Map(held.map(({ parameter, mean }) => [parameter, mean])),
  )
  if (!mode) return undefined
  const affected = new Float64Array(compact.size * Math.max(1, cohort.subtypes.length))
  makeClassifier(compact)(mode.position, new Float64Array(compact.size), affected)
  const byCell = anyClass(affected, compact.size)
  const calls = anyPositive(cohort.tests, cohort.size)
  // The untested have no mistakes to follow anything.
  return subjects.posterior.map((own, j) => (calls[j]! < 0 ? own : byCell[cellOf[j]!]!))
}

/**
 * No data without verified rows can show how the status depends on the scores among subjects with the same
 * results. The model takes one pole: mistakes have nothing to do with the scores. At the other, they follow
 * the scores so closely that the scores add nothing to the results. Each range spans the 95% interval at both.
 */
export const rangesOf = (evidence: Evidence): Pick<Checks, "ranges" | "bestIfFollowing"> => {
  const { study, cohort, registry, assessment, summary, subjects } = evidence
  const tested = assessment.designCorrected || summary.verified >= ENOUGH_VERIFIED
  const certain = subjects.posterior.every((p) => p === 0 || p === 1)
  const statuses = tested || certain || cohort.scores.length === 0 ? undefined : statusesFromTests(evidence)
  if (!statuses) return { ranges: [] }
  const pole = evidence.headline(withVerified(statuses, cohort))
  const { measures } = chooseMeasures(study, registry, "headline")
  const ranges = headlineFigures(pole).flatMap(({ score, metric, estimate }) => {
    const own = overall(assessment, score, metric)
    const shift = estimate - (own?.estimate ?? Number.NaN)
    if (!own || Number.isNaN(shift)) return []
    const [least, most] = score
      ? (measures.find((chosen) => chosen.metric === metric)!.measure.range ?? [-Infinity, Infinity])
      : [0, 1]
    const lower = clamp(own.lower + Math.min(0, shift), least, most)
    return { score, metric, lower, upper: clamp(own.upper + Math.max(0, shift), least, most) }
  })
  return { ranges, bestIfFollowing: pole.scores[0]?.score }
}
