/** What to preselect: the only row's id, or null when there is a choice to make. */
export function soleId(rows: readonly { id: number }[]): number | null {
  return rows.length === 1 ? (rows[0]?.id ?? null) : null
}
