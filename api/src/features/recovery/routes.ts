import { acceptRecoveryReport, getRecoveryReport } from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { acceptReport, readReport } from './report.ts'

export function recoveryRoutes(services: Services): Route[] {
  return [
    route(getRecoveryReport, async () => ({ data: await readReport(services) })),
    route(acceptRecoveryReport, async ({ actor, body }) => {
      await acceptReport(services, actor, body.digest)
    }),
  ]
}
