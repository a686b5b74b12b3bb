/** What every driver's task logs are cut down to. */
export const MOST_LOG_LINES = 500

/** The end of what a task printed, as plain text without secrets. */
export interface TaskLog {
  lines: string[]
  /** How many lines come before these. */
  omitted: number
}
