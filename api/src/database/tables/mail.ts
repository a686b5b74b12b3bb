import type { Generated } from 'kysely'
import type { Letter } from '../../features/mail/letter.ts'

export interface OutboxTable {
  id: Generated<number>
  /** Its Message-ID, by which a mailbox can tell a repeat. */
  uuid: Generated<string>
  user_id: number
  letter: Letter
  /** The mail goes when its link does. */
  password_link_id: number | null
  sealed_token: string | null
  attempts: Generated<number>
  /** Why the last attempt failed. */
  problem: string | null
  /** Moved on while a process is sending it, which keeps the others off. */
  due_at: Generated<Date>
  expires_at: Date
  created_at: Generated<Date>
}

export interface PasswordLinkTable {
  id: Generated<number>
  user_id: number
  token_hash: string
  /** The e-mail that it was made for. */
  email_key: string
  mailed: boolean
  expires_at: Date
}
