export interface ProcessTable {
  id: string
  /** `all` is `berth serve`, `api` the same with `--no-worker`. */
  role: 'all' | 'api' | 'worker'
  version: string
  host: string
  pid: number
  started_at: Date
  seen_at: Date
  expires_at: Date
}
