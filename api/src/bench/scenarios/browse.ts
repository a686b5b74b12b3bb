import type { Scenario } from '../scenario.ts'
import { ADMIN, customerAt, PASSWORD } from '../seed/population.ts'

export const browse: Scenario = {
  name: 'browse',
  title: 'The larger installation, to look at until Ctrl+C. Its nodes are simulated.',
  async run(bench) {
    const large = await bench.installation('large')
    await large.startWorker()
    console.log(`  ${large.url}\n  ${large.databaseUrl}`)
    console.log(`  Sign in as ${ADMIN.email} or ${customerAt(0).email}, with "${PASSWORD}".`)
    return new Promise(() => undefined)
  },
}
