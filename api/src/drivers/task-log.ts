/** What every driver's task logs are cut down to. */
export const MOST_LOG_LINES = 500

/** The end of what a task printed, as plain text without secrets. */
export interface TaskLog {
  lines: string[]
  /** How many lines come before these. */
  omitted: number
}

/** What a hook script or a storage's tool may print of its own settings. */
const NAMED_SECRET = /((?:password|secret|token|ticket)["']?\s*[=:]\s*|--password |Bearer )\S+/gi
const URL_PASSWORD = /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g
/** A signed link is as good as a password. */
const URL_QUERY = /(:\/\/[^\s?]*\?)\S+/g

export function withoutSecrets(line: string): string {
  return line
    .replace(NAMED_SECRET, '$1[hidden]')
    .replace(URL_PASSWORD, '$1[hidden]')
    .replace(URL_QUERY, '$1[hidden]')
}
