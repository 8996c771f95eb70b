import { expit, logit, normalCdf, stream } from "@cupel/numerics"

/** Subjects with a calibrated score, a noisy one, and one test that finds 70% and has 5% false positives. */
export const readings = (size, seed = 1) => {
  const rng = stream(seed, "readings")
  const each = (make) => Array.from({ length: size }, (_, j) => make(j))
  const good = each(() => expit(-1 + 1.5 * rng.normal()))
  const status = each((j) => +(rng.uniform() < good[j]))
  return {
    id: each((j) => `s${j}`),
    good,
    noisy: each((j) => normalCdf(logit(good[j]) / 3 + rng.normal())),
    site: each((j) => ["north", "south", "west"][j % 3]),
    family: each((j) => Math.floor(Math.sqrt(8 * j))),
    status,
    result: each((j) => +(rng.uniform() < (status[j] ? 0.7 : 0.05))),
  }
}

export const readingsStudy = {
  data: "readings.csv",
  id: "id",
  scores: ["good", "noisy"],
  tests: [{ result: "result", sensitivity: 0.7, specificity: 0.95 }],
}
