export const counted = (size: number, noun: string, plural = `${noun}s`): string =>
  `${String(size).replace(/\B(?=(\d{3})+$)/g, ",")} ${size === 1 ? noun : plural}`

/** The first few of some names, in quotes. */
export const examples = (names: ReadonlyArray<string>): string =>
  names
    .slice(0, 5)
    .map((name) => JSON.stringify(name.slice(0, 60)))
    .join(", ") + (names.length > 5 ? " and more" : "")

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`
