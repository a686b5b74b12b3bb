import type { Jobs } from '../../../jobs/job.ts'
import { deleteSnapshotJob, takeSnapshotJob } from '../../snapshots/jobs.ts'
import { rollbackJob } from '../../snapshots/rollback-job.ts'
import { adoptJob } from '../../adoption/job.ts'
import { backupJob } from '../../backups/jobs/backup.ts'
import { restoreJob } from '../../backups/jobs/restore.ts'
import { migrateJob } from '../../moves/job.ts'
import { deleteJob } from './delete.ts'
import { editJob } from './edit.ts'
import { installJob } from './install.ts'
import { powerJob } from './power.ts'
import { reinstallJob } from './reinstall.ts'
import { syncJob } from './sync.ts'

export const SERVER_JOBS: Jobs = {
  install: installJob,
  reinstall: reinstallJob,
  adopt: adoptJob,
  delete: deleteJob,
  backup: backupJob,
  restore: restoreJob,
  power: powerJob,
  snapshot: takeSnapshotJob,
  snapshot_delete: deleteSnapshotJob,
  rollback: rollbackJob,
  migrate: migrateJob,
  edit: editJob,
  sync: syncJob,
}
