// The worlds of the coverage study. Each test's true rates are drawn, for each cohort, from what the study states.
const missesCases = { sensitivity: { beta: [57, 38] }, specificity: 1 }

const threeScores = (distortion = {}) => [0.85, 0.81, 0.77].map((auc) => ({ auc, ...distortion }))

const usual = { subjects: 3000, prevalence: 0.25, scores: threeScores(), tests: [missesCases] }

export const worlds = {
  calibrated: {
    title: "One score is calibrated",
    world: { ...usual, scores: [{ auc: 0.85 }, { auc: 0.81, shift: 0.5 }, { auc: 0.77, slope: 1.5 }] },
  },
  trained: {
    title: "Scores were trained on the test",
    world: { ...usual, scores: threeScores({ trainedOnTest: true }) },
  },
  high: { title: "Every score runs high", world: { ...usual, scores: threeScores({ shift: 0.8 }) } },
  ceiling: { title: "Risk levels off at 0.7", world: { ...usual, risk: { ceiling: 0.7 } } },
  bend: { title: "Risk bends on the logit scale", world: { ...usual, risk: { bend: -0.4 } } },
  "false-positives": {
    title: "False positives (specificity 0.95 ± 0.015)",
    world: { ...usual, tests: [{ ...missesCases, specificity: { beta: [190, 10] } }] },
  },
  unexplained: { title: "A risk of 0.08 that no score explains", world: { ...usual, risk: { floor: 0.08 } } },
  rare: { title: "A rare condition (2%)", world: { ...usual, prevalence: 0.02 } },
  small: { title: "A small cohort (300)", world: { ...usual, subjects: 300 } },
  // These probe the limits, and are run only by name.
  following: {
    title: "Mistakes follow the scores",
    probe: true,
    world: { ...usual, tests: [{ ...missesCases, specificity: { beta: [190, 10] }, followsScores: 1 }] },
  },
  many: { title: "Twenty scores", probe: true, world: { ...usual, scores: 20 } },
  fifty: { title: "Fifty scores", probe: true, world: { ...usual, scores: 50 } },
  lone: {
    title: "One good score among forty",
    probe: true,
    world: { ...usual, scores: [{ auc: 0.85 }, ...new Array(39).fill({ auc: 0.65 })] },
  },
}
