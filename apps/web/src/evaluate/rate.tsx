import { interpretRate } from "@cupel/likelihood"
import { priorFigure } from "@cupel/report/views"
import { InputError, type Rate } from "@cupel/schema"
import { type ReactNode, useMemo, useRef } from "react"
import { Blocks } from "../shared/blocks.tsx"
import { NumberInput, Select } from "../shared/controls.tsx"
import { useProblems } from "../shared/problems.tsx"
import { BLANK } from "./draft.ts"
import { numbersOf } from "./placing.ts"

export const TITLES = { sensitivity: "Sensitivity", specificity: "Specificity" }

const WORDS = {
  sensitivity: { did: "found", does: "finds", whom: "who had the condition" },
  specificity: { did: "cleared", does: "clears", whom: "who did not have it" },
}

interface Way {
  readonly label: string
  readonly scale?: number
  /** What to call each number. */
  readonly parts: ReadonlyArray<string>
  rate(a: number, b: number): Rate
  sentence(words: typeof WORDS.sensitivity, a: ReactNode, b: ReactNode): ReactNode
}

/** The ways to say what is known of an error rate. */
const WAYS = {
  counts: {
    label: "Counts from a study",
    parts: ["number correct", "number tried"],
    rate: (correct, of) => ({ correct, of }),
    sentence: ({ did, whom }, a, b) => (
      <>
        It {did} {a} of {b} {whom}.
      </>
    ),
  },
  interval: {
    label: "A likely range",
    scale: 100,
    parts: ["lower end", "upper end"],
    rate: (a, b) => ({ interval: [a, b] }),
    sentence: ({ does, whom }, a, b) => (
      <>
        It {does} {a} to {b} % of those {whom}.
      </>
    ),
  },
  exact: {
    label: "An exact value",
    scale: 100,
    parts: ["percentage"],
    rate: (a) => a,
    sentence: ({ does, whom }, a) => (
      <>
        It {does} {a} % of those {whom}.
      </>
    ),
  },
  beta: {
    label: "A beta prior",
    parts: ["first shape", "second shape"],
    rate: (a, b) => ({ beta: [a, b] }),
    sentence: (_, a, b) => (
      <>
        Its shapes are {a} and {b}
      </>
    ),
  },
  unknown: {
    label: "Nothing is known",
    parts: [],
    rate: () => "unknown",
    sentence: () => "Every rate is taken to be equally likely.",
  },
} satisfies Record<string, Way>

const wayOf = (rate: Rate): keyof typeof WAYS => {
  if (typeof rate !== "object") return rate === "unknown" ? rate : "exact"
  return "beta" in rate ? "beta" : "interval" in rate ? "interval" : "counts"
}

/** The prior's figure, or why the numbers so far give none. */
const picture = (rate: Rate, name: string) => {
  if (!numbersOf(rate).every((value) => value >= 0)) return "The prior is drawn here as you type."
  try {
    const prior = interpretRate(rate, name)
    if (typeof prior === "number") return "Taken as certain."
    return prior.every((shape) => shape > 0) ? priorFigure(name, prior) : "Both shapes must be above 0."
  } catch (thrown) {
    if (thrown instanceof InputError) return thrown.problems[0]!.cause
    throw thrown
  }
}

interface RateProps {
  kind: keyof typeof WORDS
  title: string
  /** What a screen reader calls it: the title, with the test's name. */
  name: string
  place: string
  rate: Rate | undefined
  onChange(rate: Rate): void
}

export const RateEditor = ({ kind, title, name, place, rate = BLANK, onChange }: RateProps) => {
  const { messages, flags } = useProblems(place)
  const way: Way = WAYS[wayOf(rate)]
  const [a = NaN, b = NaN] =
    typeof rate === "object" && "of" in rate ? [rate.correct, rate.of] : numbersOf(rate)
  const lastSaid = useRef(new Map<string, Rate>())
  const choose = (next: string) => {
    lastSaid.current.set(wayOf(rate), rate)
    onChange(lastSaid.current.get(next) ?? (WAYS[next as keyof typeof WAYS] as Way).rate(NaN, NaN))
  }
  const [first, second] = way.parts.map((part, i) => (
    <NumberInput
      key={part}
      aria-label={`${name}: ${part}`}
      {...flags}
      scale={way.scale}
      value={i === 0 ? a : b}
      onChange={(value) => onChange(i === 0 ? way.rate(value, b) : way.rate(a, value))}
    />
  ))
  const drawn = useMemo(() => picture(rate, kind), [rate, kind])
  return (
    <div className="rate">
      <div className="rate-head">
        <h4>{title}</h4>
        <Select
          aria-label={`${name}: what is known`}
          onInput={flags.onInput}
          value={wayOf(rate)}
          options={Object.entries(WAYS).map(([key, { label }]) => [key, label])}
          onChange={choose}
        />
      </div>
      <p className="sentence">{way.sentence(WORDS[kind], first, second)}</p>
      {messages}
      {typeof drawn === "string" ? (
        <p className="prior blank">{drawn}</p>
      ) : (
        <Blocks className="prior" of={drawn} />
      )}
    </div>
  )
}
