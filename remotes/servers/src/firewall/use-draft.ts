import { type Firewall, sshLostBy, updateFirewall } from '@berth/contracts'
import { type ApiError, useApiMutation } from '@berth/sdk'
import { useUnsavedGuard } from '@berth/ui'
import { useMemo, useState } from 'react'
import type { Row } from './rule-list.ts'

interface Draft extends Omit<Firewall, 'version' | 'rules'> {
  rows: Row[]
}

export interface DraftModel {
  draft: Draft
  isChanged: boolean
  sshLost: ReturnType<typeof sshLostBy>
  isSaving: boolean
  hasSaved: boolean
  error: ApiError | null
  change: (changes: Partial<Draft>) => void
  discard: () => void
  /** With `overwrite`, it also replaces what someone else has saved meanwhile. */
  save: (options: { overwrite: boolean }) => Promise<void>
}

/** Changes gather on the page and are saved as one, so the server never has half of a plan. */
export function useDraft(server: string, loaded: Firewall, ownAddresses: string[]): DraftModel {
  const update = useApiMutation(updateFirewall)
  const [edited, setEdited] = useState<{ draft: Draft; base: Firewall } | null>(null)
  // A save's reply is here before the query has caught up with it.
  const saved = update.data && update.data.data.version > loaded.version ? update.data.data : loaded
  // A draft that has come back to where it started gives way to others' changes.
  const isSpent =
    edited?.base.version !== saved.version && edited && isSame(edited.draft, draftOf(edited.base))
  const { draft, base } = useMemo(
    () => (edited && !isSpent ? edited : { draft: draftOf(saved), base: saved }),
    [edited, isSpent, saved],
  )
  const isChanged = !isSame(draft, draftOf(saved))
  const sshLost = useMemo(
    () => (isChanged ? sshLostBy(saved, firewallOf(draft), ownAddresses) : 'none'),
    [isChanged, saved, draft, ownAddresses],
  )
  useUnsavedGuard({ hasUnsavedChanges: () => isChanged })

  async function save({ overwrite }: { overwrite: boolean }): Promise<void> {
    if (overwrite) setEdited({ draft, base: saved })
    const body = { ...firewallOf(draft), version: (overwrite ? saved : base).version }
    const reply = await update.mutateAsync({ params: { server }, body }).catch(() => null)
    if (!reply) return
    // What was changed while the save was under way stays as a draft.
    setEdited((now) => (now && now.draft !== draft ? { ...now, base: reply.data } : null))
  }

  return {
    draft,
    isChanged,
    sshLost,
    isSaving: update.isPending,
    hasSaved: update.isSuccess && edited === null,
    error: isChanged ? update.error : null,
    save,
    change: (changes) => setEdited({ draft: { ...draft, ...changes }, base }),
    discard() {
      setEdited(null)
      if (update.error) update.reset()
    },
  }
}

function draftOf({ inbound_policy, outbound_policy, rules }: Firewall): Draft {
  return { inbound_policy, outbound_policy, rows: rules.map((rule, key) => ({ key, rule })) }
}

function firewallOf({ rows, ...rest }: Draft): Omit<Firewall, 'version'> {
  return { ...rest, rules: rows.map((row) => row.rule) }
}

function isSame(a: Draft, b: Draft): boolean {
  return JSON.stringify(firewallOf(a)) === JSON.stringify(firewallOf(b))
}
