import { withoutSecrets } from '@berth/deploy/secrets'
import type { TaskId } from '../driver.ts'
import type { TaskLog } from '../task-log.ts'
import type { Client } from './client.ts'
import { quote, says } from './refusals.ts'
import { endOfLog, NO_SUCH_TASK } from './tasks.ts'

export async function taskLog(client: Client, task: TaskId): Promise<TaskLog | null> {
  try {
    const { lines, omitted } = await endOfLog(client, task)
    const cleaned = lines.map((line) => withoutSecrets(quote(line, [client.connection.secret])))
    return { lines: cleaned, omitted }
  } catch (error) {
    if (says(error, NO_SUCH_TASK)) return null
    throw error
  }
}
