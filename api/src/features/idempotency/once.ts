/** Carries out a creating call once for each `Idempotency-Key`, and repeats its reply after that. */

import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { serverParams } from '@berth/contracts'
import * as v from 'valibot'
import { conflict, Refusal } from '../../http/refusals.ts'
import type { Runner } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { serverFor } from '../servers/access.ts'
import { hashOf } from '../sessions/tokens.ts'
import { idempotencyKeyOf } from './header.ts'
import { abandon, assertRoomForKey, type Claim, claimKey, keepReply } from './store.ts'

const LOOK_AGAIN_MS = 100

export function oncePerKey(services: Services): Runner {
  const { db, installation } = services
  const { vault } = installation
  return async (endpoint, call, answer) => {
    const key = endpoint.creates ? idempotencyKeyOf(call.request) : null
    const { actor, params, query, body } = call
    if (key === null || actor === null) return answer(call)

    // Of the input as it was understood, so that the order and spelling of fields do not count.
    const fingerprint = hashOf(JSON.stringify([endpoint.id, params, query, body]))
    const attempt = randomUUID()
    const claim = {
      user_id: actor.id,
      key_hash: hashOf(key),
      sealed_fingerprint: vault.seal(fingerprint),
      attempt,
    }
    const carryOut = async (): Promise<unknown> => {
      const earlier = await replyOrTurn(services, claim, fingerprint)
      if (earlier !== null) {
        // The server may be another's by now, or beyond this token, or the admin demoted.
        if (v.is(serverParams, params)) await serverFor(db, actor, params.server, 'view')
        call.reply.header('idempotent-replayed', 'true')
        return JSON.parse(vault.open(earlier))
      }
      if (!actor.user.root_admin) await assertRoomForKey(db, actor.id)
      const reply = await answer({ ...call, actor: { ...actor, attempt } })
      await keepReply(db, attempt, vault.seal(JSON.stringify(reply ?? null)))
      return reply
    }
    try {
      return await (endpoint.creates === 'atomically' ? db.transaction(carryOut) : carryOut())
    } catch (error) {
      await abandon(db, attempt)
      throw error
    }
  }
}

/** Waits until an earlier request has its sealed reply, or, giving null, until this one has the key. */
async function replyOrTurn(
  { db, installation, timing }: Services,
  claim: Claim,
  fingerprint: string,
): Promise<string | null> {
  for (;;) {
    const holder = await claimKey(db, claim, timing.idempotencyHold)
    if (holder === null) continue
    if (holder.attempt === claim.attempt) return null
    if (installation.vault.open(holder.sealed_fingerprint) !== fingerprint) throw keyReused()
    if (holder.sealed_reply !== null) return holder.sealed_reply
    if (holder.overdue && holder.carried_out) throw replyMissing()
    await (holder.overdue ? abandon(db, holder.attempt) : sleep(LOOK_AGAIN_MS))
  }
}

function keyReused(): Refusal {
  return new Refusal(422, {
    message: 'This Idempotency-Key was used for a different request. Use a new key for each.',
    code: 'idempotency_key_reused',
  })
}

function replyMissing(): Refusal {
  return conflict(
    'idempotency_reply_missing',
    'The request with this Idempotency-Key was carried out, but gave no reply. Look up what it made.',
  )
}
