import type { Generated } from 'kysely'

export interface UserTable {
  id: Generated<number>
  uuid: Generated<string>
  name: string
  email: string
  /** The e-mail as it is matched. Folded in JavaScript, so the database's locale has no say. */
  email_key: string
  email_verified_at: Date | null
  /** The user has entered the address themselves, and nothing says yet that it is theirs. */
  email_unconfirmed: Generated<boolean>
  /** Of the link that was mailed to confirm it. */
  email_token_hash: string | null
  /** Null until an invited user chooses one. */
  password_hash: string | null
  root_admin: boolean
  /** Null follows the browser. */
  locale: string | null
  created_at: Generated<Date>
  updated_at: Generated<Date>
}

export interface SessionTable {
  id: Generated<number>
  token_hash: string
  user_id: number
  ip: string
  user_agent: string | null
  created_at: Generated<Date>
  last_active_at: Generated<Date>
  /** When a billing system last vouched for this browser's user, by single sign-on. */
  signed_on_at: Date | null
}

export interface SshKeyTable {
  id: Generated<number>
  user_id: number
  name: string
  public_key: string
  fingerprint: string
  created_at: Generated<Date>
}

export interface AuthenticatorTable {
  user_id: number
  sealed_secret: string
  /** The 30-second step of the last code accepted. Only later ones count. */
  last_step: number | null
  created_at: Generated<Date>
  /** Null until a code has confirmed the secret. */
  enabled_at: Date | null
}

/** A sign-in that has passed its first step, and waits for a code. */
export interface SignInChallengeTable {
  token_hash: string
  user_id: number
  by_sign_on: boolean
  expires_at: Date
}

/** A spent link keeps its row for a while, so that a second visit can be told why it fails. */
export interface SignOnLinkTable {
  id: Generated<number>
  token_hash: string
  user_id: number
  /** The token that asked for it. */
  api_token_id: number
  server_id: number | null
  expires_at: Date
  used_at: Date | null
  /** Another user's session that opened it, and alone may still switch to this user. */
  offered_to: number | null
}
