import {
  calibrationBlocks,
  decisionFigure,
  rankingBlocks,
  rocBlocks,
  strataOf,
  sweepFigure,
  sweptRanking,
  thresholdTable,
} from "@cupel/report/views"
import type { Assessment, Sweep } from "@cupel/schema"
import { percent } from "@cupel/schema/words"
import { useDeferredValue, useState } from "react"
import type { Summary } from "../host/tasks.ts"
import { Blocks, Part } from "../shared/blocks.tsx"
import { asChoices, Field, Select } from "../shared/controls.tsx"

interface SliderProps {
  label: string
  shown: string
  min: number
  max: number
  value: number
  onChange(value: number): void
}

const Slider = ({ label, shown, onChange, ...range }: SliderProps) => (
  <label className="slider">
    <span>{label}</span>
    <input
      type="range"
      {...range}
      aria-valuetext={shown}
      onChange={({ target }) => onChange(target.valueAsNumber)}
    />
    <b aria-hidden>{shown}</b>
  </label>
)

const SweepView = ({ results: { assessment }, sweep }: { results: Summary; sweep: Sweep }) => {
  const { parameter, points } = sweep
  const believed = sweep.current ?? points[points.length >> 1]!.value
  const distances = points.map(({ value }) => Math.abs(value - believed))
  const [at, setAt] = useState(distances.indexOf(Math.min(...distances)))
  const drawn = useDeferredValue(at)
  const { value, best, figures, ruledOut } = points[at]!
  const prevalence = figures.find(({ metric }) => metric === "prevalence")
  return (
    <>
      <Slider
        label={`Suppose ${parameter} is`}
        shown={percent(value)}
        min={0}
        max={points.length - 1}
        value={at}
        onChange={setAt}
      />
      <p role="status">
        {best && (
          <>
            The best score would be <b>{best}</b>.{" "}
          </>
        )}
        {prevalence && `The prevalence would be ${percent(prevalence.estimate)}.`}
        {ruledOut && " But the data speak against this rate."}
      </p>
      <div className="pair">
        <Blocks of={sweptRanking(assessment, sweep, drawn)} />
        <Blocks of={sweepFigure(assessment, [sweep], points[drawn]!.value)} />
      </div>
    </>
  )
}

export const WhatIf = ({ results }: { results: Summary }) => {
  const sweeps = results.checks?.sweeps.filter(({ points }) => points.length > 1) ?? []
  const [chosen, choose] = useState("")
  const sweep = sweeps.find(({ parameter }) => parameter === chosen) ?? sweeps[0]
  return (
    sweep && (
      <section>
        <h2>What if the test is better or worse than you said?</h2>
        {sweeps.length > 1 && (
          <div className="fields">
            <Field label="Error rate">
              <Select
                value={sweep.parameter}
                options={asChoices(sweeps.map(({ parameter }) => parameter))}
                onChange={choose}
              />
            </Field>
          </div>
        )}
        <SweepView key={sweep.parameter} results={results} sweep={sweep} />
      </section>
    )
  )
}

const Decisions = ({
  assessment,
  stratum,
  start,
}: {
  assessment: Assessment
  stratum: string
  start: number
}) => {
  const [points, setPoints] = useState(Math.min(99, Math.max(1, Math.round(100 * start))))
  const threshold = useDeferredValue(points) / 100
  return (
    <Part
      title="Decisions"
      of={[
        ...decisionFigure(assessment, [threshold], stratum),
        ...thresholdTable(assessment, threshold, stratum),
      ]}
    >
      <Slider
        label="Treat at a risk of"
        shown={`${points}%`}
        min={1}
        max={99}
        value={points}
        onChange={setPoints}
      />
    </Part>
  )
}

/** The views that can be narrowed to one stratum. */
export const ByStratum = ({ results: { assessment, provenance } }: { results: Summary }) => {
  const strata = strataOf(assessment)
  const [chosen, choose] = useState("all")
  const stratum = useDeferredValue(chosen)
  return (
    <div>
      {strata.length > 0 && assessment.rankings.length > 0 && (
        <div className="stratum">
          <Field label="Subjects">
            <Select value={chosen} options={[["all", "Everyone"], ...asChoices(strata)]} onChange={choose} />
          </Field>
        </div>
      )}
      <Part title="Ranking" of={rankingBlocks(assessment, stratum)} />
      <Decisions assessment={assessment} stratum={stratum} start={provenance.study.thresholds?.[0] ?? 0.1} />
      <Part title="Calibration" of={calibrationBlocks(assessment, stratum)} />
      <Part title="ROC curves" of={rocBlocks(assessment, stratum)} />
    </div>
  )
}
