import { asChoices, CheckedField, Group, Select } from "../shared/controls.tsx"
import { Chain } from "../shared/lists.tsx"
import type { FormProps } from "./draft.ts"
import { RATES } from "./placing.ts"
import { TITLES } from "./rate.tsx"

const MODELS = [
  ["independent", "Each errs alone"],
  ["dependent", "They err on the same subjects"],
  ["varying", "Their rates vary with a column"],
] as const

/** The assay model: how the tests err, given the true status. */
export const Assay = ({ draft, columns, onChange }: FormProps) => {
  const { assay = "independent" } = draft
  const chosen: { name: string; [option: string]: unknown } =
    typeof assay === "string" ? { name: assay } : assay
  return (
    <>
      <div className="fields wide">
        <CheckedField label="How the tests err" place="assay">
          {(flags) => (
            <Select
              {...flags}
              value={chosen.name}
              options={MODELS}
              onChange={(name) => onChange({ ...draft, assay: name })}
            />
          )}
        </CheckedField>
      </div>
      {chosen.name === "varying" &&
        RATES.map((kind) => (
          <Group key={kind} label={`${TITLES[kind]} varies with`}>
            <div className="line">
              <Chain
                name={`${TITLES[kind]} varies with`}
                joiner="and"
                options={asChoices(columns.map(({ name }) => name))}
                values={(chosen[kind] as ReadonlyArray<string> | undefined) ?? []}
                onChange={(names) => onChange({ ...draft, assay: { ...chosen, [kind]: names } })}
              />
            </div>
          </Group>
        ))}
    </>
  )
}
