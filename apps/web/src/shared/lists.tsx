// Lists that are edited with selects alone: a blank one at the end adds an item, and blanking one removes it.
import { Fragment, type ReactNode } from "react"
import { type Choices, Select } from "./controls.tsx"

interface GrowingProps<A> {
  items: ReadonlyArray<A>
  onChange(items: Array<A>): void
  /** Draws an item, or the blank after the last. Setting one to undefined removes it. */
  children(item: A | undefined, set: (item: A | undefined) => void, place: number): ReactNode
}

export const Growing = <A,>({ items, onChange, children }: GrowingProps<A>) =>
  [...items, undefined].map((item, i) => {
    const set = (next: A | undefined) =>
      onChange(next === undefined ? items.toSpliced(i, 1) : items.toSpliced(i, 1, next))
    // Keyed by place, so that the blank keeps the focus as it becomes an item.
    return <Fragment key={i}>{children(item, set, i + 1)}</Fragment>
  })

interface ChainProps<Values> {
  /** What a screen reader calls it. */
  name: string
  /** The word or sign between two values. */
  joiner: string
  options: Choices
  values: ReadonlyArray<Values>
  onChange(values: Array<Values>): void
}

/** Values in a line, such as "a or b". */
export const Chain = ({ name, joiner, options, values, onChange }: ChainProps<string>) => (
  <Growing items={values} onChange={onChange}>
    {(value, set, place) => (
      <Select
        aria-label={`${name}, item ${place}`}
        className={value === undefined ? "blank" : undefined}
        value={value ?? ""}
        options={[
          ["", value !== undefined ? "(Remove)" : place > 1 ? `${joiner}…` : "Choose…"],
          ...options
            .filter(([option]) => option === value || !values.includes(option))
            .map(([option, label]) => [option, place > 1 ? `${joiner} ${label}` : label] as const),
        ]}
        onChange={(next) => set(next || undefined)}
      />
    )}
  </Growing>
)

/** Several such lines. */
export const Chains = ({ name, values, onChange, ...chain }: ChainProps<ReadonlyArray<string>>) => (
  <Growing items={values} onChange={onChange}>
    {(line = [], set, place) => (
      <div className="line">
        <Chain
          {...chain}
          name={`${name} ${place}`}
          values={line}
          onChange={(next) => set(next.length > 0 ? next : undefined)}
        />
      </div>
    )}
  </Growing>
)
