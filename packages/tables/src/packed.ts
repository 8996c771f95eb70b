import { isFilled } from "./header.ts"

const BLOCK_ROWS = 256
/** Text that holds this is refused before it gets here. */
const SEPARATOR = "\0"

/** Columns of text, held as one string for each block of rows: a string for each cell takes four times the memory. */
export class PackedColumns {
  /** Whether each column has any value. */
  readonly used: Array<boolean>
  private readonly blocks: Array<Array<string>>
  private pending: Array<ReadonlyArray<string>> = []

  constructor(width: number) {
    this.used = new Array(width).fill(false)
    this.blocks = Array.from({ length: width }, () => [])
  }

  add(row: ReadonlyArray<string>): void {
    if (this.pending.push(row) === BLOCK_ROWS) this.flush()
  }

  flush(): void {
    const rows = this.pending
    if (rows.length === 0) return
    const cells = rows.map(() => "")
    this.blocks.forEach((blocks, j) => {
      for (let i = 0; i < rows.length; i++) cells[i] = rows[i]![j] ?? ""
      this.used[j] ||= cells.some(isFilled)
      blocks.push(cells.join(SEPARATOR))
    })
    this.pending = []
  }

  /** The column's cells, or those of its first blocks. */
  cells(column: number, blockCount?: number): Array<string> {
    const blocks = this.blocks[column]!.slice(0, blockCount)
    return blocks.length === 0 ? [] : blocks.join(SEPARATOR).split(SEPARATOR)
  }
}
