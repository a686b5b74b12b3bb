import type { RecoveryFinding, RecoveryReport } from '@berth/contracts'
import {
  Badge,
  captionClass,
  Card,
  Inline,
  Muted,
  NameCell,
  SimulatedBadge,
  Stack,
  TextLink,
} from '@berth/ui'
import { Alert, ButtonLink } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { DifferenceText } from '../drift/difference.tsx'

const list = css`
  container-type: inline-size;
  & > li { display: grid; gap: 10px 24px; padding: 14px 0; border-top: 1px solid var(--stroke-subtle); overflow-wrap: anywhere; }
  & > li:last-child { padding-bottom: 0; }
  & > li > * { min-width: 0; }
  dl { display: contents; }
  dd { display: grid; gap: 4px; margin-top: 2px; }
  @container (min-width: 720px) {
    & > li { grid-template-columns: minmax(0, 2fr) minmax(0, 4fr) minmax(0, 4fr); align-items: start; }
  }
`

export function NodeFindings({ node }: { node: RecoveryReport['nodes'][number] }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery.node' })
  const { id, name, problem, findings } = node
  const state = problem ? 'silent' : findings.length > 0 ? 'differs' : 'same'
  const tone = ({ silent: 'danger', differs: 'warning', same: 'success' } as const)[state]
  const badges = (
    <Inline>
      {node.simulated && <SimulatedBadge />}
      <Badge tone={tone} dot>
        {t(state, { count: findings.length })}
      </Badge>
    </Inline>
  )
  const repair = (
    <ButtonLink to={`/admin/nodes/${id}/settings/general`} size="small">
      {t('repair')}
    </ButtonLink>
  )
  return (
    <Card title={name} actions={badges}>
      <Stack gap={16}>
        {problem && (
          <Alert tone="danger" title={problem} action={repair}>
            {t('silentText')}
          </Alert>
        )}
        {node.in_maintenance && (
          <p>
            {t('maintenance')} <TextLink to={`/admin/nodes/${id}`}>{t('open')}</TextLink>
          </p>
        )}
        {state === 'same' && <Muted>{t('sameText')}</Muted>}
        {findings.length > 0 && (
          <ul className={list} aria-label={t('findings', { name })}>
            {findings.map((finding) => (
              <Finding key={finding.server?.id ?? finding.vmid} finding={finding} />
            ))}
          </ul>
        )}
      </Stack>
    </Card>
  )
}

function Finding({ finding }: { finding: RecoveryFinding }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery.node' })
  const { server, vmid, machine_name, differences, effects } = finding
  return (
    <li>
      <NameCell
        to={server ? `/admin/servers/${server.id.slice(0, 8)}` : undefined}
        name={server?.name ?? machine_name ?? t('vm', { vmid })}
        detail={t(server ? 'vm' : 'unknownVm', { vmid })}
      />
      <dl>
        <div>
          <dt className={captionClass}>{t('difference')}</dt>
          <dd>
            {differences.map((difference) => (
              <DifferenceText key={difference.kind} difference={difference} />
            ))}
            {differences.length === 0 && <p>{t(server ? 'otherDifference' : 'usesAddresses')}</p>}
          </dd>
        </div>
        <div>
          <dt className={captionClass}>{t('effects')}</dt>
          <dd>
            {effects.map((effect, index) => (
              <p key={index}>{effect}</p>
            ))}
          </dd>
        </div>
      </dl>
    </li>
  )
}
