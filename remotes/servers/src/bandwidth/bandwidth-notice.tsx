import { isNearLimit, type Server, whyNot } from '@berth/contracts'
import { formatDateTime, formatPercent } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import { Gauge } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing below 80% of the limit. */
export function BandwidthNotice(props: { server: Server; action?: ReactNode }): ReactNode {
  const { t } = useTranslation('servers')
  const { name, usages, limits, bandwidth } = props.server
  if (limits.bandwidth === null || !isNearLimit(usages.bandwidth, limits.bandwidth)) return null
  const kind = bandwidth.throttled ? 'throttled' : 'near'
  // Rounded down: 100% is said only of a server that has reached its limit.
  const share = formatPercent(Math.floor((usages.bandwidth * 100) / limits.bandwidth) / 100)
  const message = whyNot(props.server, 'speed_limit') ? 'resetsOn' : `${kind}.message`
  return (
    <Alert
      tone={bandwidth.throttled ? 'danger' : 'warning'}
      icon={Gauge}
      title={t(`bandwidth.${kind}.title`, { name, share })}
      action={props.action}
    >
      {t(`bandwidth.${message}`, { time: formatDateTime(bandwidth.resets_at) })}
    </Alert>
  )
}
