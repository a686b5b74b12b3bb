import { listFindings } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Badge, boxClass, Inline, Muted, Section, SimulatedBadge, Time } from '@berth/ui'
import { Button, cx } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { DifferenceSubject } from './difference.tsx'
import { FindingText, toneOf } from './finding-text.tsx'

const SHOWN = { first: 5, most: 100 }

const list = css`
  & > li { display: flex; flex-wrap: wrap; gap: 10px 24px; padding: 14px 16px; }
  & > li + li { border-top: 1px solid var(--stroke-subtle); }
  & > li > :first-child { display: grid; flex: 0 1 300px; align-content: start; gap: 8px; min-width: 0; }
  & > li > :last-child { flex: 1 1 320px; }
`

/** For the overview. Nothing while every VM is as it should be. */
export function Findings(): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const [perPage, setPerPage] = useState(SHOWN.first)
  const query = { 'filter[dismissed]': false, per_page: perPage }
  const reply = useApiQuery(listFindings, { query }).data
  if (!reply?.data.length) return null

  const { count: shown, total } = reply.meta.pagination
  const more = shown < total && (
    <Inline>
      <Muted>{t('shown', { shown, total })}</Muted>
      {perPage < SHOWN.most && (
        <Button size="small" onClick={() => setPerPage(SHOWN.most)}>
          {t('showMore')}
        </Button>
      )}
    </Inline>
  )
  return (
    <Section title={t('title')} description={t('description')} actions={more}>
      <ul className={cx(boxClass, list)} aria-label={t('title')}>
        {reply.data.map((finding) => (
          <li key={finding.id}>
            <div>
              <DifferenceSubject difference={finding} />
              <Inline>
                <Badge tone={toneOf(finding)} dot>
                  {t([`kinds.${finding.kind}.title`, 'kinds.other.title'])}
                </Badge>
                {finding.simulated && <SimulatedBadge />}
                <Muted>
                  <Time value={finding.since} />
                </Muted>
              </Inline>
            </div>
            <FindingText finding={finding} />
          </li>
        ))}
      </ul>
    </Section>
  )
}
