import {
  bufferRows,
  callCounter,
  callScorer,
  formatOf,
  joinBytes,
  joinVariants,
  type PartReader,
  packVariants,
  rowBytes,
  type Variants,
  valuesByCode,
} from "@cupel/genotypes"
import { pairSums } from "@cupel/manb"
import { defineJob, type JobHost } from "@cupel/plugin"

/** How a thread reaches the genotypes. */
export interface Filesets {
  readonly samples: number
  readonly files: ReadonlyArray<{ readonly path: string; readonly shared: unknown; readonly layout: unknown }>
}

/** Rows of calls in one part of a file, or in memory if `calls` is given. Without `wanted`, all of the part's. */
export interface Run {
  readonly file: number
  readonly part: unknown
  readonly calls?: Uint8Array | undefined
  readonly wanted?: Int32Array | undefined
}

export interface Batch {
  readonly size: number
  readonly runs: ReadonlyArray<Run>
}

/** The calls of a VCF are kept in memory up to this size, so that its text is read only once. */
export const KEPT_CALL_BYTES = 192 << 20

const memoryReader = (stride: number): PartReader<Uint8Array> =>
  async function* (calls, buffer, wanted) {
    const total = wanted?.length ?? calls.length / stride
    for (let done = 0, size = 0; done < total; done += size) {
      size = Math.min(total - done, Math.floor(buffer.length / stride))
      for (let i = 0; i < size; i++) {
        const row = wanted?.[done + i] ?? done + i
        buffer.set(calls.subarray(row * stride, (row + 1) * stride), i * stride)
      }
      yield { size }
    }
  }

/** Gives a function that reads runs through a buffer, and tells how many rows came before each block. */
const runReader = ({ samples, files }: Filesets, host: JobHost) => {
  const readers: Array<PartReader> = []
  const open = async (file: number) => {
    const { path, shared, layout } = files[file]!
    readers[file] ??= (await formatOf(path)).reader(await host.open(shared), layout)
    return readers[file]
  }
  return async function* (runs: ReadonlyArray<Run>, buffer: Uint8Array) {
    let done = 0
    for (const { file, part, calls, wanted } of runs) {
      const blocks = calls
        ? memoryReader(rowBytes(samples))(calls, buffer, wanted)
        : (await open(file))(part, buffer, wanted)
      for await (const block of blocks) {
        yield { ...block, done }
        done += block.size
      }
    }
  }
}

/** Reads calls as they are. */
export const readJob = defineJob({
  name: "manb/read",
  open: (filesets: Filesets, host) => {
    const read = runReader(filesets, host)
    const stride = rowBytes(filesets.samples)
    const buffer = new Uint8Array(bufferRows(filesets.samples) * stride)
    return {
      /** The variants of a part that has no index, and its calls unless they are too many to keep. */
      scan: async (run: Run): Promise<{ variants: Variants; calls: Uint8Array | undefined }> => {
        const lists = [packVariants([])]
        let pieces: Array<Uint8Array> = []
        let bytes = 0
        for await (const { size, variants } of read([run], buffer)) {
          lists.push(packVariants(variants!))
          bytes += size * stride
          if (bytes > KEPT_CALL_BYTES) pieces = []
          else pieces.push(buffer.slice(0, size * stride))
        }
        return {
          variants: joinVariants(lists),
          calls: bytes > KEPT_CALL_BYTES ? undefined : joinBytes(pieces),
        }
      },
      calls: async ({ size, runs }: Batch): Promise<Uint8Array> => {
        const calls = new Uint8Array(size * stride)
        for await (const block of read(runs, buffer))
          calls.set(buffer.subarray(0, block.size * stride), block.done * stride)
        return calls
      },
    }
  },
})

export const countJob = defineJob({
  name: "manb/count",
  open: (setup: Filesets & { readonly groups: Int32Array; readonly width: number }, host) => {
    const read = runReader(setup, host)
    const counter = callCounter(setup.groups, setup.width)
    return {
      count: async ({ size, runs }: Batch): Promise<Uint32Array> => {
        const cells = new Uint32Array(3 * size * setup.width)
        for await (const block of read(runs, counter.buffer))
          cells.set(counter.count(block.size), 3 * block.done * setup.width)
        return cells
      },
    }
  },
})

export const scoreJob = defineJob({
  name: "manb/score",
  open: (setup: Filesets & { readonly width: number }, host) => {
    const read = runReader(setup, host)
    const scorer = callScorer(setup.samples, setup.width)
    return {
      score: async ({ runs, weights }: Batch & { readonly weights: Float64Array }): Promise<Float64Array> => {
        for await (const block of read(runs, scorer.buffer))
          scorer.add(block.size, weights.subarray(3 * block.done * setup.width))
        return scorer.take()
      },
    }
  },
})

/** A term's values by level, and its row in the batch or else its codes. With neither, it is missing throughout. */
export interface BlockTerm {
  readonly values: Int16Array
  readonly row?: number | undefined
  readonly codes?: Int32Array | undefined
}

/** The pairs of a block's last terms, from `first` on, with each of its `terms`, among some of the subjects. */
interface Tile extends Batch {
  readonly block: number
  readonly terms: ReadonlyArray<BlockTerm>
  readonly first: number
  readonly from: number
  readonly to: number
}

export const pairsJob = defineJob({
  name: "manb/pairs",
  open: (setup: Filesets & { readonly groups: Int32Array }, host) => {
    const read = runReader(setup, host)
    const stride = rowBytes(setup.samples)
    const buffer = new Uint8Array(bufferRows(setup.samples) * stride)
    let calls = new Uint8Array()
    let loaded = ""
    /** Keeps the tile's calls, which the next tile often needs too. */
    const load = async ({ size, runs, from, to }: Tile): Promise<void> => {
      const bytes = rowBytes(to - from)
      if (calls.length < size * bytes) calls = new Uint8Array(size * bytes)
      for await (const block of read(runs, buffer))
        for (let row = 0, at = from / 4; row < block.size; row++, at += stride)
          calls.set(buffer.subarray(at, at + bytes), (block.done + row) * bytes)
    }
    return {
      pairs: async (tile: Tile): Promise<Float64Array> => {
        const { block, first, from, to } = tile
        if (loaded !== `${block} ${from}`) await load(tile)
        loaded = `${block} ${from}`
        const terms = tile.terms.map(({ values, row, codes }) =>
          row === undefined
            ? { values, codes: codes?.subarray(from, to) }
            : { values: valuesByCode(values), packed: calls.subarray(row * rowBytes(to - from)) },
        )
        return pairSums(terms, setup.groups.subarray(from, to), first)
      },
    }
  },
})
