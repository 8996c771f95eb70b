import { activate } from "@cupel/report/page"
import { type Block, blockMarkup } from "@cupel/report/views"
import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react"

/** Figures and tables, exactly as the report has them. */
export const Blocks = ({ of, className }: { of: ReadonlyArray<Block>; className?: string }) => {
  const holder = useRef<HTMLDivElement>(null)
  const markup = useMemo(() => of.map((block) => blockMarkup(block).source).join(""), [of])
  useLayoutEffect(() => {
    const atOnce = holder.current!.hasChildNodes()
    // The report escapes all text as it writes its markup.
    holder.current!.innerHTML = markup
    return activate(holder.current!, { atOnce })
  }, [markup])
  return <div ref={holder} className={className} />
}

export const Part = ({
  title,
  of,
  children,
}: {
  title: string
  of: ReadonlyArray<Block>
  children?: ReactNode
}) =>
  of.length > 0 && (
    <section>
      <h2>{title}</h2>
      {children}
      <Blocks of={of} />
    </section>
  )
