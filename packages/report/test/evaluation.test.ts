import fc from "fast-check"
import { expect, test } from "vitest"
import { evaluationReport } from "../src/index.ts"
import { answerSentence, decimal, rangeSentence } from "../src/words.ts"
import { exampleEvaluation } from "./example.ts"

const data = (page, kind, name) =>
  JSON.parse(page.match(new RegExp(`data-${kind}="${name}".*?application/json">(.*?)</script>`, "s"))[1])

const tags = (page) =>
  page
    .slice(0, page.lastIndexOf("<script>"))
    .match(/<\/?\w+/g)
    .join("")

test("the answer names the best score, its sureness and the test's pick", () => {
  expect(answerSentence(exampleEvaluation())).toBe(
    "alpha is clearly best by Brier score (probability of being best: over 99%); trusting the test would have picked beta instead.",
  )
})

test("a lead that is not clear is not called best", () => {
  expect(answerSentence(exampleEvaluation({ scores: ["a", "b", "c"], clear: false }))).toContain(
    "a leads by Brier score (probability of being best: 60%) but is not clearly better than b;",
  )
})

test("one score gets its figure, and no scores get the prevalence", () => {
  expect(answerSentence(exampleEvaluation({ scores: ["a"] }))).toContain(
    "of a is 0.100 (95% interval 0.088 to 0.112)",
  )
  expect(evaluationReport(exampleEvaluation({ scores: [] }))).toContain(
    "The true prevalence is 20.0% (95% interval 17.0% to 23.0%); trusting the test would have said 12.0%.",
  )
})

test("findings and the range under looser assumptions come before the ranking", () => {
  const ranges = [{ score: "", metric: "prevalence", lower: 0.1, upper: 0.3 }]
  const evaluation = {
    ...exampleEvaluation(),
    checks: { ranges, sweeps: [], crossCheck: [], predictive: [] },
    findings: [{ code: "x", message: "The swab misleads.", nextStep: "Verify some." }],
  }
  const [opening] = evaluationReport(evaluation).split('<section id="ranking">')
  expect(rangeSentence(evaluation)).toContain("10.0% to 30.0%")
  expect(opening).toContain(rangeSentence(evaluation))
  expect(opening).toContain("The swab misleads.")
})

test("a gap to the best score has the right sign, whichever way it was stored", () => {
  const [header, , second] = data(evaluationReport(exampleEvaluation()), "table", "ranking")
  const at = header.findIndex((name) => name.endsWith("Gap to the best"))
  expect(second.slice(at, at + 3)).toEqual([0.01, 0.006, 0.014])
})

test("a score whose subjects have another prevalence gets its own decision panel", () => {
  const evaluation = exampleEvaluation({ scores: ["a", "b", "c"] })
  for (const { score, decisions } of evaluation.assessment.curves)
    if (score === "b") decisions[0].netBenefitTreatAll = 0.4
  const { panels } = data(evaluationReport(evaluation), "chart", "decision-curves")
  expect(panels.map(({ layers }) => layers.flatMap(({ names }) => names ?? []).join(""))).toEqual([
    "ca",
    "ca",
    "b",
  ])
  expect(panels[2].layers[0].y[0]).toBe(0.4)
})

test("the methods say what was run, and cite only that", () => {
  const page = evaluationReport(exampleEvaluation())
  expect(page).toContain("Beta(27.5, 18.5) (from 27 of 45)")
  expect(page).toContain("4 chains of 500 draws")
  expect(page).toContain("Hoffman MD")
  expect(page).not.toContain("Green PJ")
})

test("the methods rank no lone score, and say where scores came from and what was missing", () => {
  const evaluation = exampleEvaluation({ scores: ["a"] })
  expect(evaluationReport(evaluation)).not.toMatch(/were ranked|score model|who lacked/)
  evaluation.provenance.study.scores = [{ name: "a", model: { name: "pgs" } }]
  evaluation.cohort.scores[0].missing = 3
  expect(evaluationReport(evaluation)).toMatch(/a was computed by the &#34;pgs&#34; score model.*who lacked/)
})

test("with no scores the methods speak of none, and an assay model's own parameter is in the table", () => {
  const evaluation = exampleEvaluation({ scores: [] })
  const { parameters, priors } = evaluation.fit
  for (const rows of [parameters, priors]) rows.push({ ...rows[0], parameter: "correlation" })
  const page = evaluationReport(evaluation)
  expect(page).not.toMatch(/(of|to) the scores/)
  expect(data(page, "table", "error-rates").at(-1)[0]).toBe("correlation")
})

test("the methods mention the joint prior from the thirteenth score on", () => {
  const pageWith = (n) => evaluationReport(exampleEvaluation({ scores: [..."abcdefghijklm".slice(0, n)] }))
  expect(pageWith(12)).not.toContain("joint prior")
  expect(pageWith(13)).toContain("A joint prior shrank the scores' slopes and their bends")
})

test("odds ratios have a column for the condition and for each subtype", () => {
  const evaluation = exampleEvaluation()
  evaluation.assessment.oddsRatios = [
    { covariate: "age", target: "truth", estimate: 2, lower: 1, upper: 3 },
    { covariate: "age", target: "gene", estimate: 5, lower: 4, upper: 6 },
  ]
  expect(data(evaluationReport(evaluation), "table", "odds-ratios")).toEqual([
    ["Covariate", "Affected", "Affected lower", "Affected upper", "gene", "gene lower", "gene upper"],
    ["age", 2, 1, 3, 5, 4, 6],
  ])
})

test("subjects appear only on request, and a million of them add nothing", () => {
  const small = evaluationReport(exampleEvaluation())
  expect(small).not.toContain("patient-")
  expect(evaluationReport(exampleEvaluation(), { subjects: true })).toContain("patient-999")
  expect(evaluationReport(exampleEvaluation({ subjects: 1e6 })).length - small.length).toBeLessThan(500)
})

test("no name changes the page's structure, or is changed in its data", () => {
  const plain = tags(evaluationReport(exampleEvaluation({ scores: ["a", "other score"] })))
  const awkward = fc.constantFrom(
    "<img onerror=x>",
    "</script>",
    "<!--",
    '"',
    "\\",
    "__proto__",
    "0.1234567890",
    "$&",
  )
  const names = fc.array(fc.oneof(awkward, fc.string({ minLength: 1 })), { minLength: 1, maxLength: 3 })
  fc.assert(
    fc.property(names, (parts) => {
      const scores = [parts.join(""), "other score"]
      const page = evaluationReport(exampleEvaluation({ scores }))
      expect(tags(page)).toBe(plain)
      expect(data(page, "chart", "ranking").rows).toEqual(scores)
    }),
    { seed: 1, numRuns: 40 },
  )
})

test("numbers never show as NaN or a negative zero", () => {
  expect([-0.0001, -0.25, NaN].map((value) => decimal(value))).toEqual(["0.000", "−0.250", "–"])
})
