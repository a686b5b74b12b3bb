import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { revokeDuePasses } from './passes.ts'
import { noteSilences } from './presence.ts'

export function startCotermChores(services: Services): Stoppable {
  return repeat(services.log, services.timing.chores, async () => {
    await noteSilences(services.db)
    await revokeDuePasses(services)
  })
}
