import { type Categories, Problems, type Table } from "@cupel/schema"
import { count, plural } from "@cupel/schema/words"
import { usualBinary } from "@cupel/tables"

export type Role =
  "id" | "score" | "test" | "protocol" | "verified" | "covariate" | "cluster" | "weight" | "unused"

/** A guess at what a column is for. */
export interface RoleSuggestion {
  readonly column: string
  readonly role: Role
  /** A few words on what the column holds, or on why it is unused. */
  readonly reason: string
  /** For a score that runs outside 0 to 1, and so needs a `range`: its least and greatest values. */
  readonly observed?: readonly [number, number]
  /** For a test: the column that names its protocol, and the protocols of those who were tested. */
  readonly protocol?: { readonly column: string; readonly levels: ReadonlyArray<string> }
  /** For a test: the labels that the study must list under `positive`, `negative` or `missing`. */
  readonly unsettled?: ReadonlyArray<string>
}

const MOST_LEVELS = 12
const NAMES = {
  id: /(^| )(id|iid|usubjid|subjid|mrn)$|^(subject|patient|participant|sample|record|person|rownames)( (no|number))?$/,
  cluster: /^(family|fam|household|cluster|pedigree)( id)?$|^fid$/,
  weight: /\b(sampling|sample|survey|design) (weight|wt)\b|\bipw\b/,
  verified: /\b(verified|truth|gold|true status|confirmed|biopsy)\b/,
  protocol: /\b(assay|protocol|method|platform|kit)\b/,
  test: /\b(result|test|assay|pcr|elisa|serology|culture|reader|rater|observer|annotator|\w+ologist|call|label)s?\b/,
  score: /\b(score|risk|prob|probability|pred|prediction|prs|pgs|checklist|percent|pct)s?\b/,
  person: /\b(age|sex|gender|female|male|bmi|year|smoker|population|site|centre|center|group)\b/,
}

const wordsOf = (column: string): string =>
  (
    column
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replaceAll("%", " percent ")
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  ).join(" ")

/** A column of numbers with more values than this is a measurement, and its values are not listed. */
const FEW_VALUES = 5

const surveyNumbers = (values: Float64Array) => {
  const seen = new Set<number>()
  let [least, most, empty] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0]
  for (let j = 0; j < values.length; j++) {
    const value = values[j]!
    if (Number.isNaN(value)) empty++
    else if (seen.size <= FEW_VALUES) seen.add(value)
    if (value < least) least = value
    if (value > most) most = value
  }
  return { least, most, empty, measured: seen.size > FEW_VALUES }
}

const surveyLabels = ({ levels, codes }: Categories) => {
  let empty = 0
  for (let j = 0; j < codes.length; j++) if (codes[j]! < 0) empty++
  return { levels, empty }
}

const nameOf = (column: string) => {
  const words = wordsOf(column)
  return { column, words, named: (role: keyof typeof NAMES) => NAMES[role].test(words) }
}

const profileOf = (table: Table, column: string) => {
  const kind = table.kind(column)
  const values = kind === "number" ? new Problems().check(() => table.numbers(column)) : undefined
  const numbers = surveyNumbers(values ?? new Float64Array(0))
  const labels: Pick<Categories, "levels"> = numbers.measured
    ? { levels: [] }
    : surveyLabels(table.categories(column))
  return { ...nameOf(column), kind, ...numbers, ...labels }
}
type Profile = ReturnType<typeof profileOf>

const describe = ({ levels, measured, least, most, empty }: Profile): string => {
  const few = levels.length <= FEW_VALUES ? levels.join(", ") : plural(levels.length, "label")
  const values = measured ? `${Number(least.toPrecision(3))} to ${Number(most.toPrecision(3))}` : few
  return values && empty > 0 ? `${values}; ${count(empty)} empty` : values || "empty"
}

const couldBeResult = ({ kind, levels }: Profile): boolean =>
  kind === "binary" ||
  (levels.length <= FEW_VALUES && levels.some((level) => usualBinary(level) !== undefined))

const roleOf = (profile: Profile): Role => {
  const { kind, levels, measured, least, most, named } = profile
  if (levels.length === 0 && !measured) return "unused"
  if (named("cluster") && kind !== "binary") return "cluster"
  if (named("weight") && kind === "number") return "weight"
  if (named("verified") && kind === "binary") return "verified"
  const testNamed = named("test") && (kind === "binary" || !named("protocol"))
  if (
    couldBeResult(profile) &&
    (testNamed || levels.some((level) => /^(pos|neg)(itive|ative)?$/i.test(level)))
  )
    return "test"
  if (levels.length === 1 || named("id")) return "unused"
  if (kind === "number" && (named("score") || (least >= 0 && most <= 1 && !named("person")))) return "score"
  return kind !== "category" || levels.length <= MOST_LEVELS ? "covariate" : "unused"
}

const holdsIds = (table: Table) => (column: string) =>
  new Problems().check(() => table.ids(column)) !== undefined

const isIdName = (column: string): boolean => {
  const { named } = nameOf(column)
  return named("id") && !named("cluster")
}

/** Failing a column that is named as the id: one whose labels all differ, or else R's row names. */
const unnamedId = (table: Table, profiles: ReadonlyArray<Profile>): Profile | undefined =>
  [
    ...profiles.filter(({ kind, levels }) => kind === "category" && levels.length === table.size),
    ...profiles.filter(({ column }) => column === "rownames"),
  ].find(({ column }) => holdsIds(table)(column))

/** The protocol column with the test's stem, as `gene1_assay` has `gene1_result`'s, or the only one for the only test. */
const findProtocol = (
  test: Profile,
  tests: number,
  profiles: ReadonlyArray<Profile>,
): Profile | undefined => {
  const stem = ({ words }: Profile) =>
    words
      .split(" ")
      .filter((word) => !NAMES.protocol.test(word) && !/^(result|test|call)s?$/.test(word))
      .join(" ")
  const named = profiles.filter(
    (other) => other.named("protocol") && other.kind !== "binary" && other !== test,
  )
  return (
    named.find((other) => stem(other) === stem(test)) ??
    (tests === 1 && named.length === 1 ? named[0] : undefined)
  )
}

const protocolsUsed = (table: Table, test: Profile, protocol: Profile): Array<string> => {
  const tested = table.categories(test.column).codes
  const { levels, codes } = table.categories(protocol.column)
  const used = new Set<number>()
  for (let j = 0; j < codes.length; j++) if (tested[j]! >= 0) used.add(codes[j]!)
  return levels.filter((_, code) => used.has(code))
}

const describeTest = (table: Table, test: Profile, protocol: Profile | undefined) => {
  const oneOrTwo = test.levels.includes("2") && !test.levels.includes("0")
  const unsettled = test.levels.filter(
    (level) => usualBinary(level) === undefined || (oneOrTwo && level === "1"),
  )
  return {
    ...(unsettled.length > 0 && { unsettled }),
    ...(protocol && { protocol: { column: protocol.column, levels: protocolsUsed(table, test, protocol) } }),
  }
}

/** Guesses each column's role from its name and values. The guesses are for a person to check. */
export const suggestRoles = (table: Table): ReadonlyArray<RoleSuggestion> => {
  const namedId = table.columns
    .filter((column) => column !== "rownames" && isIdName(column))
    .find(holdsIds(table))
  const profiles = table.columns
    .filter((column) => column !== namedId)
    .flatMap((column) => new Problems().check(() => profileOf(table, column)) ?? [])
  const roles = new Map(profiles.map((profile) => [profile, roleOf(profile)]))
  const having = (role: Role) => profiles.filter((profile) => roles.get(profile) === role)
  const id = namedId === undefined && unnamedId(table, profiles)
  if (id) roles.set(id, "id")
  if (having("test").length === 0)
    for (const profile of having("covariate"))
      if (profile.kind === "binary" && !profile.named("person")) roles.set(profile, "test")
  for (const role of ["verified", "cluster", "weight"] as const)
    for (const spare of having(role).slice(1)) roles.set(spare, "unused")
  const tests = having("test")
  const protocols = new Map(
    tests.map((test) => [
      test,
      findProtocol(
        test,
        tests.length,
        profiles.filter((other) => !tests.includes(other)),
      ),
    ]),
  )
  for (const protocol of protocols.values()) if (protocol) roles.set(protocol, "protocol")

  const byName = new Map(profiles.map((profile) => [profile.column, profile]))
  return [...new Set(table.columns)].map((column): RoleSuggestion => {
    if (column === namedId) return { column, role: "id", reason: "one for each subject" }
    const profile = byName.get(column)
    if (!profile) return { column, role: "unused", reason: "several columns have this name" }
    const role = roles.get(profile)!
    const { least, most } = profile
    const repeats = role === "unused" && profile.named("id") && !holdsIds(table)(column)
    return {
      column,
      role,
      reason: repeats ? "some ids repeat or are empty" : describe(profile),
      ...(role === "score" && (least < 0 || most > 1) && { observed: [least, most] as const }),
      ...(role === "test" && describeTest(table, profile, protocols.get(profile))),
    }
  })
}
