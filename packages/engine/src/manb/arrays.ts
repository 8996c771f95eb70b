/** The places of the largest few values, largest first. */
export const largest = (values: Float64Array | Float32Array, wanted: number): Array<number> => {
  const byValue = (a: number, b: number) => values[b]! - values[a]! || a - b
  let best: Array<number> = []
  for (let i = 0, bar = -Infinity; i < values.length; i++) {
    if (!(values[i]! > bar) || best.push(i) < 2 * wanted) continue
    best = best.sort(byValue).slice(0, wanted)
    bar = values[best.at(-1)!]!
  }
  return best.sort(byValue).slice(0, wanted)
}

/** Adds `part` to the first of the `totals`. */
export const addTo = (totals: Float64Array, part: Float64Array): Float64Array => {
  for (let at = 0; at < part.length; at++) totals[at]! += part[at]!
  return totals
}

/** The places, from 0 and below `size`, that pass the test. */
export const placesWhere = (size: number, test: (place: number) => boolean = () => true): Int32Array => {
  const places = new Int32Array(size)
  let found = 0
  for (let place = 0; place < size; place++) if (test(place)) places[found++] = place
  return places.subarray(0, found)
}

/** The values at these places. */
export const valuesAt = (values: Int32Array, places: Int32Array): Int32Array => {
  const chosen = new Int32Array(places.length)
  for (let i = 0; i < places.length; i++) chosen[i] = values[places[i]!]!
  return chosen
}
