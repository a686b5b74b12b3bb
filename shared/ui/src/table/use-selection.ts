import { useState } from 'react'

export interface Selection<Row> {
  /** As they were when chosen, in that order. They stay chosen across pages, searches and filters. */
  rows: Row[]
  has: (row: Row) => boolean
  set: (rows: readonly Row[], chosen: boolean) => void
  clear: () => void
}

export function useSelection<Row>(keyOf: (row: Row) => string | number): Selection<Row> {
  const [chosen, setChosen] = useState<ReadonlyMap<string | number, Row>>(new Map())
  return {
    rows: [...chosen.values()],
    has: (row) => chosen.has(keyOf(row)),
    set: (rows, isChosen) =>
      setChosen((before) => {
        const after = new Map(before)
        for (const row of rows) {
          if (isChosen) after.set(keyOf(row), row)
          else after.delete(keyOf(row))
        }
        return after
      }),
    clear: () => setChosen(new Map()),
  }
}
