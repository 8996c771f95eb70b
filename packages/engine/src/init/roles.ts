import { Problems, type Table } from "@cupel/schema"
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
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  ).join(" ")

const profileOf = (table: Table, column: string) => {
  const { levels, codes } = table.categories(column)
  const kind = table.kind(column)
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]
  for (const value of (kind === "number" && new Problems().check(() => table.numbers(column))) || []) {
    if (value < least) least = value
    if (value > most) most = value
  }
  const words = wordsOf(column)
  const empty = codes.reduce((count, code) => count + Number(code < 0), 0)
  return {
    column,
    kind,
    levels,
    least,
    most,
    empty,
    words,
    named: (role: keyof typeof NAMES) => NAMES[role].test(words),
  }
}
type Profile = ReturnType<typeof profileOf>

const describe = ({ kind, levels, least, most, empty }: Profile): string => {
  const few = levels.length <= 4 ? levels.join(", ") : `${levels.length} labels`
  const values =
    kind === "number" && levels.length > 4 && least <= most
      ? `${Number(least.toPrecision(3))} to ${Number(most.toPrecision(3))}`
      : few
  return empty > 0 ? `${values}; ${empty} empty` : values
}

const couldBeResult = ({ kind, levels }: Profile): boolean =>
  kind === "binary" || (levels.length <= 5 && levels.some((level) => usualBinary(level) !== undefined))

const roleOf = (profile: Profile): Role => {
  const { kind, levels, least, most, named } = profile
  if (levels.length === 0) return "unused"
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

const findId = (table: Table, profiles: ReadonlyArray<Profile>): Profile | undefined => {
  const named = profiles.filter((profile) => profile.named("id") && !profile.named("cluster"))
  const labelled = profiles.filter(({ kind, levels }) => kind === "category" && levels.length === table.size)
  const candidates = [...named.filter(({ column }) => column !== "rownames"), ...labelled, ...named]
  return candidates.find(({ column }) => new Problems().check(() => table.ids(column)))
}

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

const describeTest = (table: Table, test: Profile, protocol: Profile | undefined) => {
  const oneOrTwo = test.levels.includes("2") && !test.levels.includes("0")
  const unsettled = test.levels.filter(
    (level) => usualBinary(level) === undefined || (oneOrTwo && level === "1"),
  )
  const tested = table.categories(test.column).codes
  const used = new Set(protocol && table.categories(protocol.column).codes.filter((_, j) => tested[j]! >= 0))
  return {
    ...(unsettled.length > 0 && { unsettled }),
    ...(protocol && {
      protocol: { column: protocol.column, levels: protocol.levels.filter((_, code) => used.has(code)) },
    }),
  }
}

/** Guesses each column's role from its name and values. The guesses are for a person to check. */
export const suggestRoles = (table: Table): ReadonlyArray<RoleSuggestion> => {
  const profiles = table.columns.flatMap(
    (column) => new Problems().check(() => profileOf(table, column)) ?? [],
  )
  const roles = new Map(profiles.map((profile) => [profile, roleOf(profile)]))
  const having = (role: Role) => profiles.filter((profile) => roles.get(profile) === role)
  const id = findId(table, profiles)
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
    const profile = byName.get(column)
    if (!profile) return { column, role: "unused", reason: "several columns have this name" }
    const role = roles.get(profile)!
    const { least, most } = profile
    const repeats = role === "unused" && profile.named("id") && profile.levels.length < table.size
    return {
      column,
      role,
      reason:
        profile.levels.length === 0 ? "empty" : repeats ? "some ids repeat or are empty" : describe(profile),
      ...(role === "score" && (least < 0 || most > 1) && { observed: [least, most] as const }),
      ...(role === "test" && describeTest(table, profile, protocols.get(profile))),
    }
  })
}
