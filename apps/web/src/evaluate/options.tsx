import { listed } from "@cupel/schema/words"
import {
  asChoices,
  CheckedField,
  Field,
  FilePicker,
  Group,
  NumberInput,
  Select,
} from "../shared/controls.tsx"
import { Chain, Chains } from "../shared/lists.tsx"
import { columnOf, type FormProps, subtypesOf } from "./draft.ts"
import { Exclusions } from "./exclusions.tsx"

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

/** What a study file says that the form has no field for. */
const keptOf = ({ scores = [], thresholds, measures }: FormProps["draft"]): Array<string> => {
  const entries = scores.filter((score) => typeof score === "object")
  const stated = {
    "score models": entries.some(({ model }) => model),
    "whom a score applies to": entries.some(({ appliesTo }) => appliesTo),
    thresholds: thresholds?.length,
    measures: measures?.length,
  }
  return Object.entries(stated).flatMap(([what, present]) => (present ? what : []))
}

const CrossedStrata = ({ draft, columns, onChange }: FormProps) => {
  const { strata = [] } = draft
  const grouping = columns.filter(({ levels }) => levels).map(({ name }) => name)
  return (
    <Group label="Also compare within combinations of columns">
      <Chains
        name="Combination"
        joiner="by"
        options={asChoices(grouping)}
        values={strata.filter((entry) => typeof entry !== "string")}
        onChange={(crossed) => {
          const single = strata.filter((entry) => typeof entry === "string")
          onChange({ ...draft, strata: [...single, ...(crossed as Array<[string]>)] })
        }}
      />
    </Group>
  )
}

const SubtypeCovariates = ({ draft, columns, onChange }: FormProps) => {
  const entries = draft.subtypeCovariates ?? []
  const entryOf = (name: string) => entries.find((entry) => columnOf(entry) === name) ?? name
  return (
    (entries.length > 0 || subtypesOf(draft).length > 1) && (
      <Group label="Columns that predict the subtype" place="subtypeCovariates">
        <div className="line">
          <Chain
            name="Columns that predict the subtype"
            joiner="and"
            options={asChoices(columns.map(({ name }) => name))}
            values={entries.map((entry) => columnOf(entry)!)}
            onChange={(names) => onChange({ ...draft, subtypeCovariates: names.map(entryOf) })}
          />
        </div>
      </Group>
    )
  )
}

const VerificationChance = ({ draft, columns, onChange }: FormProps) => {
  const verified = typeof draft.verified === "string" ? { column: draft.verified } : draft.verified
  if (!verified || "plan" in verified) return null
  const names = columns.filter(({ offScale }) => !offScale).map(({ name }) => name)
  const choose = (name: string) =>
    onChange({ ...draft, verified: { ...verified, probability: name || undefined } })
  return (
    <CheckedField label="Chance of being verified" place="verified.probability">
      {(flags) => (
        <Select
          {...flags}
          value={verified.probability ?? ""}
          options={[["", "Not known"], ...asChoices(names)]}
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
  const kept = keptOf(draft)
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
      <Exclusions {...props} />
      <CrossedStrata {...props} />
      <SubtypeCovariates {...props} />
      <FilledPlan {...props} />
      {kept.length > 0 && <p className="hint">Kept as the study file has it: {listed(kept)}.</p>}
    </>
  )
}
