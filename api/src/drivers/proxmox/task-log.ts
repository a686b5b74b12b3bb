import type { TaskId } from '../driver.ts'
import { MOST_LOG_LINES, type TaskLog, withoutSecrets } from '../task-log.ts'
import type { Client } from './client.ts'
import { quote, says } from './refusals.ts'
import { logLines, NO_SUCH_TASK } from './tasks.ts'

const LINES_PER_REQUEST = 5000
const MOST_REQUESTS = 10

/** Proxmox counts lines from the start, and the cause of a failure is at the end. */
export async function taskLog(client: Client, task: TaskId): Promise<TaskLog | null> {
  let last: string[] = []
  let total = 0
  try {
    for (let request = 0; request < MOST_REQUESTS; request++) {
      const read = await logLines(client, task, LINES_PER_REQUEST, total)
      last = [...last, ...read].slice(-MOST_LOG_LINES)
      total += read.length
      if (read.length < LINES_PER_REQUEST) break
    }
  } catch (error) {
    if (says(error, NO_SUCH_TASK)) return null
    throw error
  }
  const lines = last.map((line) => withoutSecrets(quote(line, [client.connection.secret])))
  return { lines, omitted: total - lines.length }
}
