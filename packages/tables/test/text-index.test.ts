import fc from "fast-check"
import { expect, it } from "vitest"
import { indexTexts } from "../src/text-index.ts"

it("finds texts and their repeats as indexOf does", () => {
  // "costarring" and "liquid" have the same hash.
  const text = fc.oneof(
    fc.string({ maxLength: 2 }),
    fc.constantFrom("costarring", "liquid", "é", "__proto__"),
  )
  fc.assert(
    fc.property(fc.array(text, { maxLength: 60, size: "max" }), text, (texts, other) => {
      const { find, repeats } = indexTexts(texts)
      expect([...texts, other].map(find)).toEqual([...texts, other].map((own) => texts.indexOf(own)))
      expect(repeats).toEqual([...texts.keys()].filter((i) => texts.indexOf(texts[i]) < i))
    }),
    { seed: 1 },
  )
})
