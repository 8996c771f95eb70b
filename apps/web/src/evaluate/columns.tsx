import { useRef } from "react"
import { NumberInput, Select } from "../shared/controls.tsx"
import { useProblems } from "../shared/problems.tsx"
import {
  type ColumnSummary,
  columnNames,
  type Draft,
  type FormProps,
  isStratum,
  ROLES,
  roleOf,
  sameName,
  scoreOf,
  subtypesOf,
  withScore,
  withStratum,
} from "./draft.ts"
import { columnPlace } from "./placing.ts"

const ColumnRow = ({
  name,
  summary,
  draft,
  onChange,
}: Omit<FormProps, "columns"> & { name: string; summary: ColumnSummary | undefined }) => {
  const { messages, flags } = useProblems(columnPlace(name))
  const role = roleOf(draft, name)
  const lastWith = useRef(new Map<unknown, Draft>())
  const choose = (label: string) => {
    lastWith.current.set(role, draft)
    const without = role?.take(draft, name) ?? draft
    const next = ROLES.find((other) => other.label === label)
    onChange(next?.give(without, name, lastWith.current.get(next)) ?? without)
  }
  const score = scoreOf(draft, name)
  const [low, high] = score?.range ?? [NaN, NaN]
  const setRange = (range: readonly [number, number]) =>
    onChange(withScore(draft, name, { range: range.every(Number.isNaN) ? undefined : range }))
  const subtypes = subtypesOf(draft)
  const unused = draft.tests.some(({ protocol }) => sameName(protocol, name))
    ? "Names a test’s protocol"
    : isStratum(draft, name)
      ? "Groups only"
      : "Not used"
  return (
    <li className={role || unused !== "Not used" ? "column used" : "column"}>
      <div>
        <b>{name}</b>
        <small>{summary?.glimpse ?? "Not in this table"}</small>
      </div>
      <Select
        aria-label={`Role of ${name}`}
        {...flags}
        value={role?.label ?? ""}
        options={[["", unused], ...ROLES.map(({ label }) => [label, label] as const)]}
        onChange={choose}
      />
      {(isStratum(draft, name) || (summary?.levels && !score && role?.label !== "Test result")) && (
        <label className="check">
          <input
            type="checkbox"
            aria-label={`Compare within groups of ${name}`}
            checked={isStratum(draft, name)}
            onChange={({ target }) => onChange(withStratum(draft, name, target.checked))}
          />
          Compare within groups
        </label>
      )}
      {score && (score.range || summary?.offScale) && (
        <span className="sentence">
          Scale{" "}
          <NumberInput
            aria-label={`Lowest possible ${name}`}
            value={low}
            onChange={(end) => setRange([end, high])}
          />{" "}
          to{" "}
          <NumberInput
            aria-label={`Highest possible ${name}`}
            value={high}
            onChange={(end) => setRange([low, end])}
          />
        </span>
      )}
      {score && (score.predicts || subtypes.length > 1) && (
        <Select
          aria-label={`What ${name} predicts`}
          value={score.predicts ?? ""}
          options={[
            ["", "Predicts any subtype"],
            ...subtypes.map((one) => [one, `Predicts only ${one}`] as const),
          ]}
          onChange={(subtype) => onChange(withScore(draft, name, { predicts: subtype || undefined }))}
        />
      )}
      {messages}
    </li>
  )
}

export const Columns = ({ draft, columns, onChange }: FormProps) => (
  <ul className="columns">
    {columnNames(draft, columns).map((name, i) => (
      <ColumnRow key={name} name={name} summary={columns[i]} draft={draft} onChange={onChange} />
    ))}
  </ul>
)
