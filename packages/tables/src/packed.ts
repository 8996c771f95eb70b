import { type Cell, isFilled } from "./cell.ts"
import { type Cells, Dictionary } from "./column.ts"

const BLOCK_ROWS = 256
/** Text that holds this is refused before it gets here. */
const SEPARATOR = "\0"
/** As many as a byte can tell apart. */
const MOST_SPELLINGS = 256

/**
 * A column of text, held as a byte for each cell while it has few spellings, and from then on as one string
 * for each block of rows. A string for each cell would take four times the memory of that.
 */
class PackedColumn {
  used = false
  private dictionary: Dictionary | undefined = new Dictionary()
  private indices = new Uint8Array(0)
  private coded = 0
  private distinct: ReadonlyArray<Cell> = this.dictionary!.distinct
  private readonly texts: Array<string> = []

  add(cells: ReadonlyArray<string>): void {
    this.used ||= cells.some(isFilled)
    if (!this.encode(cells)) this.texts.push(cells.join(SEPARATOR))
  }

  /** Whether the cells' spellings fitted in the dictionary. */
  private encode(cells: ReadonlyArray<string>): boolean {
    const { dictionary, coded } = this
    if (!dictionary) return false
    if (coded + cells.length > this.indices.length) {
      const grown = new Uint8Array(2 * coded + cells.length)
      grown.set(this.indices)
      this.indices = grown
    }
    const { indices } = this
    for (let i = 0; i < cells.length; i++) indices[coded + i] = dictionary.indexOf(cells[i]!)
    if (this.distinct.length > MOST_SPELLINGS) this.dictionary = undefined
    else this.coded += cells.length
    return this.dictionary !== undefined
  }

  get cells(): Cells {
    const { distinct, texts } = this
    const indices = this.indices.subarray(0, this.coded)
    return {
      *blocks() {
        for (let from = 0; from < indices.length; from += BLOCK_ROWS) {
          const block = new Array<Cell>(Math.min(BLOCK_ROWS, indices.length - from))
          for (let i = 0; i < block.length; i++) block[i] = distinct[indices[from + i]!]!
          yield block
        }
        for (const text of texts) yield text.split(SEPARATOR)
      },
      spellings: this.dictionary && { distinct, indices },
    }
  }
}

/** Turns rows of text into columns. */
export class PackedColumns {
  private readonly columns: ReadonlyArray<PackedColumn>
  private pending: Array<ReadonlyArray<string>> = []

  constructor(width: number) {
    this.columns = Array.from({ length: width }, () => new PackedColumn())
  }

  add(row: ReadonlyArray<string>): void {
    if (this.pending.push(row) === BLOCK_ROWS) this.flush()
  }

  private flush(): void {
    const rows = this.pending
    const cells = rows.map(() => "")
    this.columns.forEach((column, j) => {
      for (let i = 0; i < rows.length; i++) cells[i] = rows[i]![j] ?? ""
      column.add(cells)
    })
    this.pending = []
  }

  /** Each column's cells, and whether any of them has a value. */
  finish(): ReadonlyArray<{ readonly cells: Cells; readonly used: boolean }> {
    if (this.pending.length > 0) this.flush()
    return this.columns.map(({ cells, used }) => ({ cells, used }))
  }
}
