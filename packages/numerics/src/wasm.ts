const compiled = new Map<string, WebAssembly.Module>()

/** The first page is left to the module's own constants. */
const PAGE = 65536

const kinds = { f64: Float64Array, f32: Float32Array, i32: Int32Array, u32: Uint32Array, u8: Uint8Array }

/** The arrays that a kernel works on, each as `[element type, length]`. */
export type Layout = Readonly<Record<string, readonly [keyof typeof kinds, number]>>

/** Views of a kernel's memory. Hand one to the kernel by its `byteOffset`. */
export type Arrays<L extends Layout> = {
  readonly [Name in keyof L]: (typeof kinds)[L[Name][0]]["prototype"]
}

/**
 * Starts a WebAssembly module on memory of its own, which holds the zeroed arrays of `layout`, each on a
 * 64-byte boundary. The memory never grows, so the views stay valid.
 */
export const startKernel = <const L extends Layout>(
  base64: string,
  layout: L,
): { readonly exports: unknown; readonly arrays: Arrays<L> } => {
  const module =
    compiled.get(base64) ?? new WebAssembly.Module(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)))
  compiled.set(base64, module)
  let end = PAGE
  const places = Object.entries(layout).map(([name, [kind, length]]) => {
    const offset = end
    end += Math.ceil((length * kinds[kind].BYTES_PER_ELEMENT) / 64) * 64
    return { name, kind, length, offset }
  })
  const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE) })
  const views = places.map(({ name, kind, length, offset }) => [
    name,
    new kinds[kind](memory.buffer, offset, length),
  ])
  const { exports } = new WebAssembly.Instance(module, { env: { memory } })
  return { exports, arrays: Object.fromEntries(views) }
}
