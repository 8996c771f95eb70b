import { listed } from "@cupel/schema/words"
import { CheckedField, Field, FilePicker, NumberInput, Select } from "../shared/controls.tsx"
import type { FormProps } from "./columns.tsx"

const MEASURES = [
  ["brier", "Brier score"],
  ["log_loss", "Log loss"],
  ["auc", "AUC"],
] as const
const COMBINERS = [
  ["flexible", "Flexible (recommended)"],
  ["linear", "Linear pool"],
  ["log", "Logarithmic pool"],
  ["manb", "MANB"],
] as const

/** What a study file can say, and the form has no field for. */
const KEPT = ["exclude", "subtypeCovariates", "thresholds", "assay", "measures"] as const

const VerificationChance = ({ draft, columns, onChange }: FormProps) => {
  const verified = typeof draft.verified === "string" ? { column: draft.verified } : draft.verified
  if (!verified || "plan" in verified) return null
  const names = columns.filter(({ offScale }) => !offScale).map(({ name }) => [name, name] as const)
  const choose = (name: string) =>
    onChange({ ...draft, verified: { ...verified, probability: name || undefined } })
  return (
    <CheckedField label="Chance of being verified" place="verified.probability">
      {(flags) => (
        <Select
          {...flags}
          value={verified.probability ?? ""}
          options={[["", "Not known"], ...names]}
          onChange={choose}
        />
      )}
    </CheckedField>
  )
}

type OptionsProps = FormProps & { onPlan(files: Array<File>): void }

const FilledPlan = ({ draft, onChange, onPlan }: OptionsProps) => {
  const plan = typeof draft.verified === "object" && "plan" in draft.verified && draft.verified.plan
  return (
    <div className="actions spaced">
      <FilePicker label="Add a filled-in verification plan" onFiles={onPlan} />
      {plan && (
        <button type="button" onClick={() => onChange({ ...draft, verified: undefined })}>
          Stop using {plan}
        </button>
      )}
    </div>
  )
}

export const Options = (props: OptionsProps) => {
  const { draft } = props
  const set = (change: Partial<FormProps["draft"]>) => props.onChange({ ...draft, ...change })
  const combiner = typeof draft.combiner === "object" ? draft.combiner.name : (draft.combiner ?? "flexible")
  const sampler = typeof draft.sampler === "string" ? { name: draft.sampler } : (draft.sampler ?? {})
  const setSeed = (seed: number) =>
    set({ sampler: { ...sampler, seed: Number.isNaN(seed) ? undefined : seed } })
  const kept = KEPT.filter((key) => draft[key] !== undefined && draft[key] !== "independent")
  return (
    <>
      <div className="fields">
        <Field label="Title of the report">
          <input
            value={draft.title ?? ""}
            onChange={({ target }) => set({ title: target.value || undefined })}
          />
        </Field>
        <CheckedField label="Rank the scores by" place="rankBy">
          {(flags) => (
            <Select
              {...flags}
              value={draft.rankBy ?? "brier"}
              options={MEASURES}
              onChange={(rankBy) => set({ rankBy })}
            />
          )}
        </CheckedField>
        <CheckedField label="Combine the scores by" place="combiner">
          {(flags) => (
            <Select
              {...flags}
              value={combiner}
              options={COMBINERS}
              onChange={(name) => set({ combiner: name })}
            />
          )}
        </CheckedField>
        <CheckedField label="Random seed" place="sampler">
          {(flags) => <NumberInput {...flags} placeholder="1" value={sampler.seed} onChange={setSeed} />}
        </CheckedField>
        <VerificationChance {...props} />
      </div>
      <FilledPlan {...props} />
      {kept.length > 0 && <p className="hint">Kept as the study file has it: {listed(kept)}.</p>}
    </>
  )
}
