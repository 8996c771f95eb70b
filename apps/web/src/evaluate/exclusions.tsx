import type { Condition } from "@cupel/schema"
import { asChoices, Group, Select } from "../shared/controls.tsx"
import { Chain, Growing } from "../shared/lists.tsx"
import { type ColumnSummary, conditionsOf, type FormProps, sameName, valuesOf } from "./draft.ts"

/** Stands for an empty cell. Cells are trimmed, so no other value is written so. */
const EMPTY = " "

interface ConditionProps {
  name: string
  condition: Condition
  columns: ReadonlyArray<ColumnSummary>
  onChange(condition: Condition): void
}

const Match = ({ name, condition, columns, onChange }: ConditionProps) => {
  const { column } = condition
  const [verb, values] = [condition.isNot === undefined ? "is" : "isNot", valuesOf(condition)]
  const levels = columns.find((other) => sameName(column, other.name))?.levels
  return (
    <>
      <Select
        aria-label={`${name}: is or is not`}
        value={verb}
        options={[
          ["is", "is"],
          ["isNot", "is not"],
        ]}
        onChange={(other) => onChange({ column, [other]: values })}
      />
      <Chain
        name={`${name}: values`}
        joiner="or"
        options={[...asChoices(levels), [EMPTY, "empty"]]}
        values={values.map((value) => String(value ?? EMPTY))}
        onChange={(next) =>
          onChange({ column, [verb]: next.map((value) => (value === EMPTY ? null : value)) })
        }
      />
    </>
  )
}

export const Exclusions = ({ draft, columns, onChange }: FormProps) => (
  <Group label="Set aside the subjects whose" place="exclude">
    <Growing
      items={(draft.exclude ?? []).map(conditionsOf)}
      onChange={(rules) =>
        onChange({
          ...draft,
          exclude: rules.map(([one, ...more]) => (more[0] ? { all: [one!, ...more] } : one!)),
        })
      }
    >
      {(conditions = [], setRule, rule) => (
        <div className="line">
          <Growing items={conditions} onChange={(next) => setRule(next.length > 0 ? next : undefined)}>
            {(condition, set, place) => {
              const name = `Exclusion ${rule}, condition ${place}`
              const and = place > 1 ? "and whose " : ""
              return (
                <>
                  <Select
                    aria-label={`${name}: column`}
                    className={condition ? undefined : "blank"}
                    value={condition?.column ?? ""}
                    options={[
                      ["", condition ? "(Remove)" : and ? "and whose…" : "Choose a column…"],
                      ...columns.map((column) => [column.name, and + column.name] as const),
                    ]}
                    onChange={(column) => set(column ? { column, is: [] } : undefined)}
                  />
                  {condition && <Match name={name} condition={condition} columns={columns} onChange={set} />}
                </>
              )
            }}
          </Growing>
        </div>
      )}
    </Growing>
  </Group>
)
