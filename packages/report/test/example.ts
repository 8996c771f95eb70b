// Made-up results of any size, so that the report can be tested without running a sampler.
const around = (estimate, half) => ({ estimate, lower: estimate - half, upper: estimate + half })
const steps = (n) => Array.from({ length: n }, (_, i) => (i + 1) / (n + 1))

const measures = [
  { metric: "brier", label: "Brier score", better: "lower" },
  { metric: "auc", label: "AUC", better: "higher" },
  { metric: "bias", label: "Bias", better: 0 },
  { metric: "rmse", label: "RMSE", better: "lower" },
]

const curves = (place, where) => ({
  ...where,
  deciles: steps(10).map((p) => ({ meanScore: p, n: 100, ...around(p * (1 - 0.02 * place), 0.04) })),
  roc: steps(100).map((p) => ({
    threshold: 1 - p,
    falsePositiveRate: p,
    truePositiveRate: p ** (0.2 + 0.02 * place),
  })),
  reliability: steps(30).map((p) => ({ score: p, observed: p * (1 - 0.02 * place) })),
  decisions: steps(99).map((threshold) => ({
    threshold,
    netBenefit: 0.2 * (1 - threshold) ** (2 + 0.2 * place),
    netBenefitTreatAll: 0.2 - (0.8 * threshold) / (1 - threshold),
    sensitivity: 1 - threshold,
    specificity: threshold,
    positivePredictiveValue: 0.5,
    negativePredictiveValue: 0.9,
  })),
})

/** The scores rank in the order given against the truth, and in the reverse order against the test. */
export const exampleEvaluation = ({ scores = ["alpha", "beta"], subjects = 1000, clear = true } = {}) => {
  const views = ["all", "site=north"].flatMap((stratum) =>
    ["truth", "test"].map((target) => ({
      stratum,
      target,
      order: target === "truth" ? scores : scores.toReversed(),
    })),
  )
  const figures = (place) => ({
    brier: 0.1 + 0.01 * place,
    auc: 0.9 - 0.01 * place,
    bias: -0.01 * place,
    rmse: 0.32,
  })
  const rate = "sensitivity[swab]"
  return {
    provenance: {
      productVersion: "1.2.3",
      study: {
        data: "cohort.csv",
        scores,
        thresholds: [0.1],
        tests: [{ result: "swab", sensitivity: { correct: 27, of: 45 }, specificity: 1 }],
      },
      inputs: [{ file: "cohort.csv", sha256: "ab".repeat(32) }],
      seed: 7,
      timings: {},
    },
    cohort: {
      flow: [{ step: "Rows read", excluded: 0, remaining: subjects }],
      subjects,
      tested: subjects,
      positive: 0.12 * subjects,
      verified: 0,
      subtypes: [],
      scores: scores.map((name) => ({ name, missing: 0, clipped: 0 })),
      covariates: [],
    },
    fit: {
      sampler: "nuts",
      draws: {
        parameters: [rate],
        chains: 4,
        length: 500,
        values: [Float64Array.from({ length: 2000 }, (_, i) => 0.6 + 0.05 * (Math.sin(i * i) + Math.sin(i)))],
      },
      parameters: [
        {
          parameter: rate,
          mean: 0.6,
          sd: 0.05,
          lower: 0.5,
          upper: 0.7,
          essBulk: 1500,
          essTail: 1400,
          rhat: 1.002,
          mcse: 0.001,
        },
      ],
      priors: [{ parameter: rate, beta: [27.5, 18.5], mean: 0.598, lower: 0.45, upper: 0.73 }],
      terms: [],
      statistics: {},
    },
    assessment: {
      measures,
      metrics: views.flatMap(({ order, ...view }) => [
        {
          ...view,
          score: "",
          metric: "prevalence",
          n: subjects,
          ...around(view.target === "truth" ? 0.2 : 0.12, 0.03),
        },
        ...order.flatMap((score, place) =>
          Object.entries(figures(place)).map(([metric, value]) => ({
            ...view,
            score,
            metric,
            n: subjects,
            ...around(value, 0.012),
          })),
        ),
      ]),
      differences: scores.slice(1).map((versus, i) => ({
        score: scores[0],
        versus,
        stratum: "all",
        target: "truth",
        metric: "brier",
        n: subjects,
        ...around(-0.01 * (i + 1), 0.004),
      })),
      rankings: views.map(({ order, ...view }) => ({
        ...view,
        metric: "brier",
        scores: order.map((score, place) => ({
          score,
          ...around(figures(place).brier, 0.012),
          probabilityBest: (clear ? [1] : [0.6, 0.4])[place] ?? 0,
          clearlyBeats: order.slice(place + (clear ? 1 : 2)),
        })),
      })),
      curves: views.flatMap(({ order, ...view }) =>
        order.map((score, place) => curves(place, { ...view, score })),
      ),
      oddsRatios: [],
      designCorrected: false,
    },
    subjects: {
      ids: Array.from({ length: subjects }, (_, i) => `patient-${i}`),
      risk: new Float64Array(subjects).fill(0.2),
      posterior: new Float64Array(subjects).fill(0.1),
      subtypes: [],
    },
    findings: [],
  }
}
