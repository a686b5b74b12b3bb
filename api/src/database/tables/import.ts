/** The panel that this one was imported from. There is at most one row. */
export interface ImportSourceTable {
  origin: string
  runs: number
  is_cut_over: boolean
}

/** A record's values as they were last imported. It outlives the record, which then stays deleted. */
export interface ImportedRecordTable {
  kind: string
  key: string
  source: Record<string, unknown>
}
