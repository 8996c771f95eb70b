import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react"
import type { Engine } from "./engine.ts"
import { useProblems } from "./problems.tsx"

type NumberProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: number | undefined
  /** Gets NaN while the field holds no number. */
  onChange(value: number): void
  /** 100 to show a probability as a percentage. */
  scale?: number
}

const tidy = (value: number): number => Number(value.toPrecision(12))

/** Keeps the text as it was typed, so that "0." or "1.50" is not rewritten under the user's hands. */
export const NumberInput = ({ value = NaN, onChange, scale = 1, ...rest }: NumberProps) => {
  const [typed, setTyped] = useState("")
  const parsed = (text: string) => (text === "" ? NaN : tidy(Number(text) / scale))
  const shown = Object.is(parsed(typed), value)
    ? typed
    : Number.isNaN(value)
      ? ""
      : String(tidy(value * scale))
  return (
    <input
      type="number"
      step="any"
      {...rest}
      value={shown}
      onChange={({ target }) => {
        setTyped(target.value)
        onChange(parsed(target.value))
      }}
    />
  )
}

export type Choices = ReadonlyArray<readonly [value: string, label: string]>

/** Choices that are shown as they are written. */
export const asChoices = (values: ReadonlyArray<string> = []): Choices =>
  values.map((value) => [value, value])

type SelectProps = Omit<ComponentProps<"select">, "value" | "onChange"> & {
  value: string
  onChange(value: string): void
  options: Choices
}

/** A value that is not among the options, as a study file may bring, becomes one. */
export const Select = ({ options, onChange, ...rest }: SelectProps) => (
  <select {...rest} onChange={({ target }) => onChange(target.value)}>
    {[...new Map([...options, [rest.value, new Map(options).get(rest.value) ?? rest.value] as const])].map(
      ([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ),
    )}
  </select>
)

export const Field = ({ label, children }: { label: string; children: ReactNode }) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
  <label className="field">
    <span>{label}</span>
    {children}
  </label>
)

export const FilePicker = ({ label, onFiles }: { label: string; onFiles(files: Array<File>): void }) => (
  <label className="button">
    {label}
    <input
      className="unseen"
      type="file"
      multiple
      onChange={({ target }) => {
        onFiles([...target.files!])
        // So that choosing the same file again, after correcting it, counts as a change.
        target.value = ""
      }}
    />
  </label>
)

/** Takes files dropped anywhere on it, because the browser's answer to a near miss is to leave the page. */
export const DropArea = ({
  onFiles,
  children,
}: {
  onFiles(files: Array<File>): void
  children: ReactNode
}) => {
  const [over, setOver] = useState(false)
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file picker does the same by keyboard
    <div
      className={over ? "drop-area over" : "drop-area"}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={({ dataTransfer }) => {
        setOver(false)
        if (dataTransfer.files.length > 0) onFiles([...dataTransfer.files])
      }}
    >
      {children}
    </div>
  )
}

/** Progress and the way to stop it. After a failure, takes the reader to the first message. */
export const Activity = ({ engine: { progress, problems, cancel } }: { engine: Engine }) => {
  useEffect(() => {
    if (problems.length === 0) return
    const first = [...document.querySelectorAll<HTMLElement>(".problems")].find((node) =>
      node.checkVisibility(),
    )
    first?.focus({ preventScroll: true })
    first?.scrollIntoView({ block: "center" })
  }, [problems])
  return (
    <div className="activity" hidden={!progress}>
      <span role="status">{progress?.stage}</span>
      <progress aria-label="Progress" value={progress?.fraction || undefined} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  )
}

/** A screen's heading, which takes the focus when the screen is shown anew. */
export const Title = ({ shown, children }: { shown: unknown; children: ReactNode }) => {
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => {
    if (!shown) return
    heading.current!.focus({ preventScroll: true })
    heading.current!.scrollIntoView()
  }, [shown])
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  )
}

interface CheckedProps {
  label: string
  place: string
  children(flags: ReturnType<typeof useProblems>["flags"]): ReactNode
}

/** A field with its problems beneath it. */
export const CheckedField = ({ label, place, children }: CheckedProps) => {
  const { messages, flags } = useProblems(place)
  return (
    <div>
      <Field label={label}>{children(flags)}</Field>
      {messages}
    </div>
  )
}

/** Several controls under one label, with the problems of their place, if they have one, beneath them. */
export const Group = ({
  label,
  place = "",
  children,
}: {
  label: string
  place?: string
  children: ReactNode
}) => {
  const { messages, flags } = useProblems(place)
  return (
    <fieldset aria-describedby={flags["aria-describedby"]} onInput={flags.onInput}>
      <legend>{label}</legend>
      {children}
      {messages}
    </fieldset>
  )
}
