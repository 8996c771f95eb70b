import * as portable from "./portable.ts"
/** What identifies a stream: the user's seed, then the purpose, then a chain, fold or id. */
export type StreamKey = ReadonlyArray<string | number>

const rotate = (x: number, by: number): number => (x << by) | (x >>> (32 - by))

const avalanche = (value: number): number => {
  let x = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35)
  return x ^ (x >>> 16)
}

/** The four words that start the stream with this key. */
export const streamState = (...key: StreamKey): Int32Array => {
  const text = JSON.stringify(key)
  const state = Int32Array.of(0x243f6a88, 0x13198a2e, 0x299f31d0, 0x452821e6)
  for (let word = 0; word < 4; word++) {
    let hash = state[word]!
    for (let i = 0; i < text.length; i++) hash = avalanche(hash ^ text.charCodeAt(i)) + word
    state[word] = avalanche(hash)
  }
  return state
}

/**
 * The xoshiro128** generator of Blackman and Vigna. All of its state is in `state`, which it updates in
 * place, so a stream can be sent to another thread and carried on there.
 */
export class Rng {
  readonly state: Int32Array

  constructor(state: Int32Array) {
    this.state = state
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const s = this.state
    const s1 = s[1]!
    const s2 = s[2]! ^ s[0]!
    const s3 = s[3]! ^ s1
    s[1] = s1 ^ s2
    s[0] = s[0]! ^ s3
    s[2] = s2 ^ (s1 << 9)
    s[3] = rotate(s3, 11)
    return Math.imul(rotate(Math.imul(s1, 5), 7), 9)
  }

  /** Uniform on (0, 1), never at either end, in steps of 2⁻³². */
  uniform(): number {
    return (this.bits() + 2147483648.5) / 4294967296
  }

  /** A whole number from 0 to `bound` − 1. */
  integer(bound: number): number {
    return Math.floor(this.uniform() * bound)
  }

  exponential(): number {
    return -portable.log(this.uniform())
  }

  normal(): number {
    return Math.sqrt(2 * this.exponential()) * portable.cos(2 * Math.PI * this.uniform())
  }

  /** Unit-scale gamma, by Marsaglia and Tsang's rejection method. */
  gamma(shape: number): number {
    if (shape < 1) return this.gamma(shape + 1) * portable.exp(-this.exponential() / shape)
    const d = shape - 1 / 3
    for (;;) {
      const z = this.normal()
      const root = 1 + z / Math.sqrt(9 * d)
      const v = root * root * root
      if (v > 0 && -this.exponential() < 0.5 * z * z + d * (1 - v + portable.log(v))) return d * v
    }
  }

  beta(a: number, b: number): number {
    const x = this.gamma(a)
    return x / (x + this.gamma(b))
  }

  /** Puts `items` in random order, in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.integer(i + 1)
      const held = items[i]
      items[i] = items[j]
      items[j] = held
    }
    return items
  }
}

/** The generator for one purpose, such as `stream(seed, "chain", 2)`. Different keys give unrelated streams. */
export const stream = (...key: StreamKey): Rng => new Rng(streamState(...key))
