import type { Cell } from "./cell.ts"

/** Each distinct cell once, in order of appearance, and the index among them of every row's. */
export interface Spellings {
  readonly distinct: ReadonlyArray<Cell>
  readonly indices: Uint8Array | Int32Array
}

/** One column's cells, however they are stored. */
export interface Cells {
  /** In order, a block at a time, so that a large column's text is never all unpacked at once. */
  blocks(): Iterable<ArrayLike<Cell>>
  /** Present where the column is stored in this form. */
  readonly spellings?: Spellings | undefined
}

/** The same, with what is needed to say where a bad cell is. */
export interface Column extends Cells {
  readonly file: string
  readonly name: string
  readonly rows: Int32Array
}

export const cellsOf = (cells: ArrayLike<Cell>): Cells => ({ blocks: () => [cells] })

/** What `convert` makes of each of a column's `size` cells. */
export const mapCells = <From, A>(
  cells: { blocks(): Iterable<ArrayLike<From>> },
  size: number,
  convert: (cell: From) => A,
): Array<A> => {
  const all = new Array<A>(size)
  let row = 0
  for (const block of cells.blocks()) for (let i = 0; i < block.length; i++) all[row++] = convert(block[i]!)
  return all
}

/** Numbers cells from 0 as they first appear. */
export class Dictionary {
  readonly distinct: Array<Cell> = []
  private readonly indices = new Map<Cell, number>()

  indexOf(cell: Cell): number {
    const known = this.indices.get(cell)
    if (known !== undefined) return known
    this.indices.set(cell, this.distinct.length)
    return this.distinct.push(cell) - 1
  }
}

export const spellingsOf = (column: Column): Spellings => {
  if (column.spellings) return column.spellings
  const dictionary = new Dictionary()
  const indices = new Int32Array(column.rows.length)
  let row = 0
  for (const block of column.blocks())
    for (let i = 0; i < block.length; i++) indices[row++] = dictionary.indexOf(block[i]!)
  return { distinct: dictionary.distinct, indices }
}

/** Fills `into` with the code of each row's spelling. */
export const codeRows = <A extends Int8Array | Uint8Array | Int32Array>(
  { indices }: Spellings,
  codes: ReadonlyArray<number>,
  into: A,
): A => {
  for (let i = 0; i < indices.length; i++) into[i] = codes[indices[i]!]!
  return into
}
