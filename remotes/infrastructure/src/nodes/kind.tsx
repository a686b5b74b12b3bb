import type { Node } from '@berth/contracts'
import { Inline, Segmented } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'react-router'

export type NodeKind = NonNullable<Node['driver']>

const KINDS: NodeKind[] = ['proxmox', 'libvirt']

/** The kind of node that is being added, as the URL has it. */
export function useNodeKind(): NodeKind {
  const [search] = useSearchParams()
  return KINDS.find((kind) => kind === search.get('kind')) ?? 'proxmox'
}

export function KindPicker(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [, setSearch] = useSearchParams()
  return (
    <Inline>
      <Segmented
        label={t('nodes.kind')}
        options={KINDS.map((value) => ({
          value,
          label: t('nodes.hypervisor', { context: value }),
        }))}
        value={useNodeKind()}
        onChange={(kind) => setSearch({ kind }, { replace: true })}
      />
    </Inline>
  )
}
