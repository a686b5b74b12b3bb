import {
  type AdminServer,
  actOnServers,
  BULK_ACTIONS,
  type BulkAction,
  MOST_BULK_SERVERS,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { formatList, type Selection } from '@berth/ui'
import { Button, confirm } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { BulkResult } from './bulk-report.tsx'

const NAMES_SHOWN = 8
const HARMLESS: readonly BulkAction[] = ['start', 'unsuspend']

interface Props {
  selection: Selection<AdminServer>
  onDone: (result: BulkResult) => void
}

export function BulkActions({ selection, onDone }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'bulk' })
  const send = useApiMutation(actOnServers)
  const servers = selection.rows
  const count = servers.length

  async function run(action: BulkAction): Promise<void> {
    const names = servers.slice(0, NAMES_SHOWN).map(({ name }) => name)
    if (count > NAMES_SHOWN) names.push(t('more', { count: count - NAMES_SHOWN }))
    const reasons = new Map<string, string>()
    const confirmed = await confirm({
      title: t(`${action}.title`, { count }),
      message: t(`${action}.message`),
      extra: <strong style={{ overflowWrap: 'anywhere' }}>{formatList(names)}</strong>,
      verb: t(`${action}.verb`),
      danger: !HARMLESS.includes(action),
      async action() {
        const body = { action, servers: servers.map(({ uuid }) => uuid) }
        for (const { server, refusal } of (await send.mutateAsync({ body })).data) {
          if (refusal) reasons.set(server, refusal.message)
        }
      },
    })
    if (!confirmed) return
    // Those refused stay chosen, for another try.
    const accepted = servers.filter(({ uuid }) => !reasons.has(uuid))
    selection.set(accepted, false)
    const refused = servers.flatMap((server) => {
      const reason = reasons.get(server.uuid)
      return reason === undefined ? [] : [{ server, reason }]
    })
    onDone({ action, accepted: accepted.length, refused })
  }

  const tooMany = count > MOST_BULK_SERVERS ? t('tooMany', { most: MOST_BULK_SERVERS }) : undefined
  return BULK_ACTIONS.map((action) => (
    <Button key={action} size="small" disabledReason={tooMany} onClick={() => void run(action)}>
      {t(`${action}.verb`)}
    </Button>
  ))
}
