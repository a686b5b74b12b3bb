import type { LeavingServer } from '@berth/contracts'
import { Badge, Muted, Row, Rows, TextLink } from '@berth/ui'
import type { Tone } from '@berth/ui/core'
import { css } from 'goober'
import { Server } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const TONES: Partial<Record<string, Tone>> = { moving: 'info', stuck: 'danger' }
/** Those that only wait have nothing to tell, and a node may have hundreds. */
const MOST_WAITING = 5

const line = css`
  display: block;
`

export function LeavingServers({ servers }: { servers: LeavingServer[] }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'maintenance' })
  const hidden = new Set(servers.filter(({ state }) => state === 'waiting').slice(MOST_WAITING))
  return (
    <>
      <Rows label={t('remaining')}>
        {servers.map(
          (server) => !hidden.has(server) && <ServerRow key={server.uuid} {...server} />,
        )}
      </Rows>
      {hidden.size > 0 && <Muted>{t('moreWaiting', { count: hidden.size })}</Muted>}
    </>
  )
}

function ServerRow({
  uuid_short,
  name,
  state,
  target,
  reasons,
  operation_id,
}: LeavingServer): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'maintenance' })
  const why = reasons.map(({ node, message }) => {
    const text = node === null || message.includes(node) ? message : `${node}: ${message}`
    return (
      <span key={text} className={line}>
        {text}
      </span>
    )
  })
  return (
    <Row
      icon={Server}
      name={<TextLink to={`/admin/servers/${uuid_short}`}>{name}</TextLink>}
      badge={
        <Badge dot tone={TONES[state]} busy={state === 'moving'}>
          {t(`state.${state}`, state)}
        </Badge>
      }
      detail={target === null ? why.length > 0 && why : t('to', { name: target })}
    >
      {operation_id !== null && (
        <TextLink to={`/admin/operations/${operation_id}`}>{t('details')}</TextLink>
      )}
    </Row>
  )
}
