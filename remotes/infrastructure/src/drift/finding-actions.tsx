import {
  checkFinding,
  correctFinding,
  dismissFinding,
  type DriftFinding,
  keepGrownDisk,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Inline, toastFailure } from '@berth/ui'
import { Button, ButtonLink, confirm, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** The page on which an admin can mend it, by the key of its label. */
function remedyFor({ kind, node, server }: DriftFinding): [label: string, to: string] | undefined {
  const id = server?.id.slice(0, 8)
  const remedies: Partial<Record<DriftFinding['kind'], [string, string]>> = {
    missing: ['reinstall', `/servers/${id}/settings/general`],
    foreign: ['settings', `/admin/servers/${id}/settings/general`],
    elsewhere: ['addNode', '/admin/nodes/new'],
    overfull: ['node', `/admin/nodes/${node.id}`],
    stray: ['adopt', `/admin/nodes/${node.id}/servers/adopt`],
    copy: ['adopt', `/admin/nodes/${node.id}/servers/adopt`],
  }
  return remedies[kind]
}

export function FindingActions({ finding }: { finding: DriftFinding }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const checking = useApiMutation(checkFinding)
  const correcting = useApiMutation(correctFinding)
  const keeping = useApiMutation(keepGrownDisk)
  const dismissing = useApiMutation(dismissFinding)
  const call = { params: { finding: finding.id } }
  const remedy = remedyFor(finding)
  const can = (action: DriftFinding['actions'][number]): boolean => finding.actions.includes(action)

  async function check(): Promise<void> {
    const { data } = await checking.mutateAsync(call)
    if (data.remains) toast.info(t('remains'))
    else toast.success(t('resolved'))
  }

  async function dismiss(): Promise<void> {
    await dismissing.mutateAsync(call)
    toast.success(t('dismissed'))
  }

  function askTo(what: 'correct' | 'stop' | 'keep_disk'): ReactNode {
    const verb = t(`actions.${what}`)
    async function action(): Promise<void> {
      await (what === 'keep_disk' ? keeping : correcting).mutateAsync(call)
      toast.success(t(`confirm.${what}.done`))
    }
    const title = t(`confirm.${what}.title`, { name: finding.server?.name })
    const message = t(`confirm.${what}.message`)
    const danger = what === 'stop'
    return (
      <Button size="small" onClick={() => confirm({ title, message, verb, danger, action })}>
        {verb}
      </Button>
    )
  }

  return (
    <Inline gap={6}>
      {can('correct') && askTo(finding.kind === 'started' ? 'stop' : 'correct')}
      {can('keep_disk') && askTo('keep_disk')}
      {remedy && (
        <ButtonLink size="small" to={remedy[1]}>
          {t(`actions.${remedy[0]}`)}
        </ButtonLink>
      )}
      <Button size="small" pending={checking.isPending} onClick={() => check().catch(toastFailure)}>
        {t('actions.check')}
      </Button>
      {can('dismiss') && (
        <Button
          size="small"
          variant="ghost"
          pending={dismissing.isPending}
          onClick={() => dismiss().catch(toastFailure)}
        >
          {t('actions.dismiss')}
        </Button>
      )}
    </Inline>
  )
}
