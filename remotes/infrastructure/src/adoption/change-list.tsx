import type { AdoptionChange, LooseAddress } from '@berth/contracts'
import { captionClass, formatBytes, formatNumber, Mono } from '@berth/ui'
import { Icon, type Tone } from '@berth/ui/core'
import { css } from 'goober'
import { Info, PencilLine, TriangleAlert } from 'lucide'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import { LooseAddresses } from './loose-addresses.tsx'

const GROUPS = [
  { severity: 'risk', tone: 'danger', icon: TriangleAlert },
  { severity: 'change', tone: 'info', icon: PencilLine },
  { severity: 'note', tone: 'neutral', icon: Info },
] as const satisfies { severity: AdoptionChange['severity']; tone: Tone; icon: unknown }[]

const group = css`
  & > ul > li { display: flex; gap: 10px; padding: 10px 0; border-top: 1px solid var(--stroke-subtle); }
  & > ul > li:last-child { padding-bottom: 0; }
  & > h3 { margin-bottom: 6px; }
  li > svg { flex: none; margin-top: 2px; color: var(--tone); }
  li > div { display: grid; gap: 2px; min-width: 0; max-width: 760px; overflow-wrap: anywhere; }
  strong { color: var(--content-strong); font-weight: 500; }
  p { color: var(--content-muted); }
  dl { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 12px; }
  dt { color: var(--content-muted); }
`

interface Props {
  changes: AdoptionChange[]
  loose: LooseAddress[]
}

export function ChangeList(props: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption' })
  const id = useId()
  return GROUPS.map(({ severity, tone, icon }) => {
    const changes = props.changes.filter((change) => change.severity === severity)
    if (changes.length === 0) return null
    return (
      <div key={severity} className={group} data-tone={tone}>
        <h3 id={id + severity} className={captionClass}>
          {t(`severity.${severity}`)}
        </h3>
        <ul aria-labelledby={id + severity}>
          {changes.map((change) => (
            <li key={change.kind}>
              <Icon of={icon} />
              <div>
                <strong>{t(`changes.${change.kind}.title`, change.kind)}</strong>
                <p>{t(`changes.${change.kind}.text`, '')}</p>
                {change.kind === 'addresses_blocked' ? (
                  <LooseAddresses addresses={props.loose} />
                ) : (
                  <Values change={change} />
                )}
              </div>
            </li>
          ))}
        </ul>
      </div>
    )
  })
}

/** These name what is concerned. The others go from one value to another. */
const LISTS: readonly AdoptionChange['kind'][] = [
  'adapters_unplugged',
  'anti_spoofing',
  'discs_ejected',
  'discs_inserted',
  'filter_options',
  'lists_removed',
  'rules_dropped',
  'rules_widened',
  'unknown_addresses',
  'unmanaged_disks',
]

function Values({ change: { kind, from, to } }: { change: AdoptionChange }): ReactNode {
  const { t } = useTranslation('infrastructure')

  function shown(value: AdoptionChange['from']): ReactNode {
    if (typeof value === 'number') {
      if (kind === 'cpu') return formatNumber(value)
      const size = formatBytes(value)
      return kind === 'speed_limit' ? t('adoption.perSecond', { size }) : size
    }
    if (!value?.length) return t(kind === 'speed_limit' ? 'unlimited' : 'none')
    return value.map((item, index) => (
      <div key={index}>
        <Mono>{item}</Mono>
      </div>
    ))
  }

  if (from === null && to === null) return null
  if (LISTS.includes(kind)) return <div>{shown(from ?? to)}</div>
  return (
    <dl>
      <dt>{t('adoption.now')}</dt>
      <dd>{shown(from)}</dd>
      <dt>{t('adoption.then')}</dt>
      <dd>{shown(to)}</dd>
    </dl>
  )
}
