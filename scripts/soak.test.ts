import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runSoak } from '../api/soak.ts'
import buildCommand from '../api/src/testing/build-command.ts'
import { startOwnPostgres } from './lib/postgres.ts'
import { findPostgres } from './lib/programs.ts'

const programs = findPostgres()

test.skipIf(!programs)(
  'a short soak, with each fault once, loses and repeats nothing',
  { timeout: 600_000 },
  async () => {
    buildCommand()
    const postgres = await startOwnPostgres(programs)
    onTestFinished(postgres.remove)
    const folder = mkdtempSync(join(tmpdir(), 'berth-soak-'))
    const signal = AbortSignal.timeout(540_000)

    const tally = await runSoak({ seed: 1, operations: 100, postgres, folder, signal })

    expect(tally.findings, `The logs are in ${folder}`).toEqual([])
    expect(tally.accepted.total).toBeGreaterThanOrEqual(100)
    rmSync(folder, { recursive: true })
  },
)
