import { ADDRESS_STATES, type AddressBlock } from '@berth/contracts'
import { formatNumber } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Swatch } from './swatch.tsx'

const legend = css`
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(136px, max-content));
  gap: 10px 24px;
  dt { display: flex; align-items: center; gap: 6px; color: var(--content-muted); font-size: 13px; }
  dt > span:first-child { flex: none; width: 14px; height: 14px; }
  dd { color: var(--content-strong); font-size: 20px; font-weight: 500; line-height: 28px; }
`

export function Legend({ blocks }: { blocks: AddressBlock[] }): ReactNode {
  const { t } = useTranslation('ipam')
  return (
    <dl className={legend}>
      {ADDRESS_STATES.map((state) => (
        <div key={state}>
          <dt>
            <Swatch counts={{ [state]: 1 }} />
            {t(`address.states.${state}`)}
          </dt>
          <dd>{formatNumber(blocks.reduce((sum, block) => sum + block[state], 0))}</dd>
        </div>
      ))}
    </dl>
  )
}
