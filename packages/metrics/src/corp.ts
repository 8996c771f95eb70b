import { clamp } from "@cupel/numerics"
import { brier, meanLoss, prevalence, squaredErrors } from "./accuracy.ts"
import { ofRisks } from "./tally.ts"

/** The rising risk for each level of the tally with the lowest Brier score, by pooling adjacent violators. */
export const recalibrated = ofRisks(({ scores, cases, controls }): Float64Array => {
  const [affected, weight, ends] = [scores.slice(), scores.slice(), new Int32Array(scores.length)]
  let top = -1
  for (let k = 0; k < scores.length; k++) {
    let a = cases[k]!
    let w = a + controls[k]!
    for (; top >= 0 && affected[top]! * w >= a * weight[top]!; top--) {
      a += affected[top]!
      w += weight[top]!
    }
    affected[++top] = a
    weight[top] = w
    ends[top] = k + 1
  }
  const risks = new Float64Array(scores.length)
  for (let block = 0; block <= top; block++) {
    risks.fill(clamp(affected[block]! / weight[block]!, 0, 1), ends[block - 1] ?? 0, ends[block])
  }
  return risks
})

/**
 * The CORP reliability curve: the two ends of each flat stretch of the isotonic regression.
 *
 * @see Dimitriadis, Gneiting and Jordan (2021), PNAS 118(8), e2016191118.
 */
export const reliabilityCurve = ofRisks((levels) => {
  const risks = recalibrated(levels)
  const points: Array<{ readonly score: number; readonly observed: number }> = []
  for (let k = 0; k < risks.length; k++) {
    const observed = risks[k]!
    if (k === 0 || k === risks.length - 1 || observed !== risks[k - 1] || observed !== risks[k + 1]) {
      points.push({ score: levels.scores[k]!, observed })
    }
  }
  return points
})

/** The CORP decomposition: Brier score = miscalibration − discrimination + uncertainty. */
export const brierDecomposition = ofRisks((levels) => {
  const best = meanLoss(levels, squaredErrors(recalibrated(levels)))
  const share = prevalence(levels)
  const uncertainty = share * (1 - share)
  const score = brier(levels)
  return { brier: score, miscalibration: score - best, discrimination: uncertainty - best, uncertainty }
})
