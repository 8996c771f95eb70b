/**
 * The files of a PLINK 1 fileset with unlinked variants, of which the first three drive the status. The same
 * sizes always give the same bytes.
 */
export const madeFileset = (subjects, variants) => {
  let state = 1
  const byte = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    return state >>> 24
  }
  const width = Math.ceil(subjects / 4)
  // The code 01 is a missing call, so it becomes 11.
  const calls = new Uint8Array(width * variants).map(byte).map((four) => four | ((four & 0x55) << 1))
  const dose = (variant, j) => [2, 0, 1, 0][(calls[variant * width + (j >> 2)] >> (2 * (j & 3))) & 3]
  const isCase = (j) => dose(0, j) + dose(1, j) + dose(2, j) + byte() / 64 > 4.2
  const lines = (n, line) => Buffer.from(Array.from({ length: n }, (_, i) => `${line(i)}\n`).join(""))
  return {
    "made.bed": Buffer.concat([Uint8Array.of(0x6c, 0x1b, 0x01), calls]),
    "made.bim": lines(
      variants,
      (i) => `${1 + Math.floor((22 * i) / variants)}\trs${i}\t0\t${1000 + 500 * i}\tA\tG`,
    ),
    "made.fam": lines(subjects, (j) => `f${j} s${j} 0 0 0 ${isCase(j) ? 2 : 1}`),
  }
}
