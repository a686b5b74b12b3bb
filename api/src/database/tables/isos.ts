import type { Iso, IsoFailure } from '@berth/contracts'
import type { Generated } from 'kysely'

export interface IsoTable {
  id: Generated<number>
  uuid: Generated<string>
  node_id: number
  name: string
  /** Its own, so that it is still found after the node's ISO storage changes. */
  storage: string
  file_name: string
  size: number
  state: Generated<Iso['state']>
  /** Where Berth had it downloaded from, without the link's login and query. */
  source: string | null
  /** Its file is being removed, so until then it cannot be mounted. */
  withdrawn_until: Date | null
  hidden: Generated<boolean>
  created_at: Generated<Date>
}

/** Exists from the request until the file is whole, so the link's credentials are kept no longer. */
export interface IsoDownloadTable {
  iso_id: number
  sealed_link: string
  checksum: string | null
  received: Generated<number>
  started_at: Generated<Date>
  /** Set before the node is asked, and cleared once its task is known to have ended. */
  sent_at: Date | null
  /** Null until the node's reply is recorded. */
  task: string | null
  unreachable_since: Date | null
  /** The task is to be stopped. */
  stop_reason: Extract<IsoFailure, 'cancelled' | 'timed_out'> | null
  failure: IsoFailure | null
  /** The node's words, without the link. */
  detail: string | null
  /** Raised by each process that takes the download, which fences out the one before. */
  turn: Generated<number>
  /** When a process may next take it. Null once it has failed. */
  due_at: Generated<Date | null>
}
