import type { Rate, Rates } from "@cupel/schema"
import { isOneRate } from "@cupel/schema"
import { useRef } from "react"
import { asChoices, Field, Group, Select } from "../shared/controls.tsx"
import { Chain, Chains } from "../shared/lists.tsx"
import { useProblems } from "../shared/problems.tsx"
import { BLANK, type ColumnSummary, type DraftTest, type FormProps, sameName } from "./draft.ts"
import { RATES } from "./placing.ts"
import { RateEditor, TITLES } from "./rate.tsx"

interface TestProps {
  test: DraftTest
  place: string
  columns: ReadonlyArray<ColumnSummary>
  onChange(test: DraftTest): void
}

const RateEditors = ({
  test,
  kind,
  place,
  onChange,
}: Omit<TestProps, "columns"> & { kind: (typeof RATES)[number] }) => {
  const rates = test[kind]
  const editor = (rate: Rate | undefined, protocol: string | undefined, set: (rate: Rate) => Rates) => {
    const title = protocol === undefined ? TITLES[kind] : `${TITLES[kind]} with ${protocol}`
    return (
      <RateEditor
        key={title}
        kind={kind}
        title={title}
        name={`${test.result}, ${title}`}
        place={[place, kind, protocol].filter((step) => step !== undefined).join(".")}
        rate={rate}
        onChange={(next) => onChange({ ...test, [kind]: set(next) })}
      />
    )
  }
  return isOneRate(rates)
    ? editor(rates, undefined, (rate) => rate)
    : Object.entries(rates).map(([protocol, rate]) =>
        editor(rate, protocol, (next) => ({ ...rates, [protocol]: next })),
      )
}

/** A test that moves to other protocols: each starts from what was said of the test as a whole. */
const withProtocol = (test: DraftTest, column: ColumnSummary | undefined): DraftTest => {
  const [sensitivity, specificity] = RATES.map((kind) => (isOneRate(test[kind]) ? test[kind] : undefined))
  const each =
    column?.levels && Object.fromEntries(column.levels.map((level) => [level, sensitivity ?? BLANK]))
  return { ...test, protocol: column?.name, order: undefined, sensitivity: each ?? sensitivity, specificity }
}

const MEANINGS = [
  ["positive", "positive"],
  ["negative", "negative"],
  ["missing", "not tested"],
] as const

/** For results that do not read as yes and no by themselves. */
const Coding = ({
  test,
  results,
  onChange,
}: Omit<TestProps, "columns"> & { results: ColumnSummary | undefined }) =>
  (results?.binary === false || MEANINGS.some(([key]) => test[key] !== undefined)) && (
    <div className="coding">
      {MEANINGS.map(([key, meaning]) => (
        <Group key={key} label={`Values that mean ${meaning}`}>
          <div className="line">
            <Chain
              name={`${test.result}, values that mean ${meaning}`}
              joiner="or"
              options={asChoices(results?.levels)}
              values={[test[key] ?? []].flat().map(String)}
              onChange={(values) => onChange({ ...test, [key]: values.length > 0 ? values : undefined })}
            />
          </div>
        </Group>
      ))}
    </div>
  )

const TestCard = ({ columns, ...props }: TestProps) => {
  const { test, place, onChange } = props
  const { messages } = useProblems(place)
  const results = columns.find(({ name }) => sameName(test.result, name))
  const lastWith = useRef(new Map<string, DraftTest>())
  const chooseProtocol = (name: string) => {
    lastWith.current.set(test.protocol ?? "", test)
    const { protocol, order, sensitivity, specificity } =
      lastWith.current.get(name) ??
      withProtocol(
        test,
        columns.find((column) => column.name === name),
      )
    onChange({ ...test, protocol, order, sensitivity, specificity })
  }
  const others = columns.filter((column) => column.levels && column !== results)
  const protocols = isOneRate(test.sensitivity) ? [] : Object.keys(test.sensitivity)
  return (
    <div className="card">
      <h3>{test.result}</h3>
      {messages}
      <Coding results={results} {...props} />
      <div className="rates">
        {RATES.map((kind) => (
          <RateEditors key={kind} kind={kind} {...props} />
        ))}
      </div>
      {(test.order?.length || protocols.length > 1) && (
        <Group label="Protocols that are known to rise in sensitivity" place={`${place}.order`}>
          <Chains
            name={`${test.result}, order`}
            joiner="<"
            options={asChoices(protocols)}
            values={test.order?.map((chain) => chain.map(String)) ?? []}
            onChange={(order) => onChange({ ...test, order: order.length > 0 ? order : undefined })}
          />
        </Group>
      )}
      <div className="fields">
        <Field label="Protocol, if it varied">
          <Select
            value={test.protocol ?? ""}
            options={[["", "The same for everyone"], ...asChoices(others.map(({ name }) => name))]}
            onChange={chooseProtocol}
          />
        </Field>
        <Field label="Subtype that it finds, if only one">
          <input
            value={test.detects ?? ""}
            onChange={({ target }) => onChange({ ...test, detects: target.value || undefined })}
          />
        </Field>
      </div>
    </div>
  )
}

export const Tests = ({ draft, columns, onChange }: FormProps) => (
  <>
    {useProblems("tests").messages}
    {draft.tests.map((test, i) => (
      <TestCard
        key={test.result}
        test={test}
        place={`tests[${i}]`}
        columns={columns}
        onChange={(next) => onChange({ ...draft, tests: draft.tests.with(i, next) })}
      />
    ))}
  </>
)
