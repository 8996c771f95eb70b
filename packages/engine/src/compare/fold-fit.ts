import { summarise } from "@cupel/diagnostics"
import { clamp } from "@cupel/numerics"
import type { Registry } from "@cupel/plugin"
import type { Choice, Cohort, Study } from "@cupel/schema"
import { openSampling } from "../fit/chain.ts"
import { MAX_DRAWS } from "../fit/convergence.ts"
import { type Fitted, softLabels } from "../fit/posterior.ts"
import { buildModel, specify } from "../fit/specification.ts"
import { samplerSettings } from "../study/settings.ts"
import { choiceLabel, choiceName } from "./choices.ts"
import { HeldOut, type Predictions } from "./held-out.ts"

/** How one combiner's chains mixed in one fold: the worst among the quantities that were watched. */
export interface Mixing {
  readonly converged: boolean
  /** Per chain. */
  readonly draws: number
  readonly rhat: number
  readonly essBulk: number
}

export interface FoldFit extends Mixing {
  readonly predictions: Predictions
  /** The posterior standard deviation of the training subjects' mean risk. */
  readonly meanRiskSd: number
}

export interface Fold {
  readonly study: Study
  readonly registry: Registry
  readonly seed: number
  readonly fold: number
  readonly folds: number
  readonly training: Cohort
  readonly heldOut: Cohort
}

const CHAINS = 2
const MOST_RHAT = 1.05
const FIRST_ROUND = 150

/** The Monte Carlo error of the whole log density is about √(parameters / this), well below its standard error. */
const effectiveDraws = (folds: number): number => clamp(4000 / folds, 100, 400)

const mixingOf = (traces: ReadonlyArray<ReadonlyArray<ReadonlyArray<number>>>) => {
  const rows = traces.map((chains) => summarise(chains.map((trace) => Float64Array.from(trace))))
  // A quantity that the parameters cannot move, such as the likelihood of untested subjects, has no R-hat.
  const varying = rows.filter(({ sd }) => !(sd < 1e-12))
  return {
    rhat: Math.max(1, ...varying.map(({ rhat }) => rhat)),
    essBulk: Math.min(CHAINS * traces[0]![0]!.length, ...varying.map(({ essBulk }) => essBulk)),
    meanRiskSd: rows[0]!.sd,
  }
}

/** Samples until what is predicted has converged, which takes far fewer draws than every parameter would. */
const fit = (context: Fold, choice: Choice, labels: Float64Array | undefined) => {
  const { study, registry, seed, fold, folds, training, heldOut } = context
  const notes = { seed, softLabels: labels }
  const specification = specify(training, choice, notes, registry)
  const model = buildModel(specification, training, notes, registry)
  const { draws: fixed, maxDraws = MAX_DRAWS, priorOnly, ...own } = samplerSettings(study)
  // The sampler that the study names may suit only its own combiner.
  const sampler = choiceName(choice) === choiceName(study.combiner!) ? own : {}
  const sampling = openSampling(model, training, { ...study, sampler }, registry)
  const judged = new HeldOut(buildModel(specification, heldOut, undefined, registry), heldOut.tests.length)
  const chains = [...sampling.startAll(Array.from({ length: CHAINS }, (_, c) => [seed, "fold", fold, c]))]
  const traces = [0, 1, 2].map(() => chains.map((): Array<number> => []))
  const kept: Array<Float64Array> = []
  const wanted = fixed === undefined ? effectiveDraws(folds) : 0
  const limit = fixed ?? maxDraws
  for (let draws = 0, goal = fixed ?? Math.min(limit, Math.ceil(Math.max(FIRST_ROUND, wanted))); ; ) {
    const stretches = chains.map((chain) => sampling.advance(chain, goal - draws))
    for (const [c, { chain, positions, meanRisks }] of stretches.entries()) {
      const size = positions.length / meanRisks.length
      chains[c] = chain
      kept.push(positions)
      for (const [d, meanRisk] of meanRisks.entries()) {
        const watched = [meanRisk, ...judged.add(positions.subarray(d * size, (d + 1) * size))]
        for (const [w, value] of watched.entries()) traces[w]![c]!.push(value)
      }
    }
    const mixing = mixingOf(traces)
    const converged = mixing.rhat <= MOST_RHAT && mixing.essBulk >= wanted
    if (converged || goal >= limit) {
      const fitted = (): Fitted => {
        const positions = Float64Array.from(kept.flatMap((part) => [...part]))
        return { specification, training: notes, draws: CHAINS * goal, positions }
      }
      return { fitted, result: { ...mixing, converged, draws: goal, predictions: judged.means() } }
    }
    draws = goal
    goal = Math.min(limit, Math.ceil(1.5 * goal))
  }
}

/** Fits each combiner to a fold's training subjects alone. A pilot that is also compared is fitted once. */
export const fitFold = (context: Fold, choices: ReadonlyArray<Choice>): Array<FoldFit> => {
  const { registry, training } = context
  const done = new Map<string, ReturnType<typeof fit>>()
  const fitOnce = (choice: Choice): ReturnType<typeof fit> => {
    const label = choiceLabel(choice)
    if (done.has(label)) return done.get(label)!
    const { pilot } = registry.choose("combiners", choice, "combiner").extension
    const first = pilot === undefined ? undefined : fitOnce(pilot)
    const outcome =
      first && !first.result.converged
        ? first
        : fit(context, choice, first && softLabels(first.fitted(), training, registry))
    return done.set(label, outcome).get(label)!
  }
  return choices.map((choice) => fitOnce(choice).result)
}
