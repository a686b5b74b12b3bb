import { useBranding } from '@berth/sdk'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'react-router'

const YEAR = new Date().getFullYear()

const footer = css`
  padding: 19px var(--gutter);
  color: var(--content-muted);
  font-size: 12px;
  /* Its place is not known until the page has its height. */
  main:has([data-waiting]) + & {
    visibility: hidden;
  }
`

export function Footer(): ReactNode {
  const { t } = useTranslation()
  const facts = { year: YEAR, name: useBranding().app_name }
  // Each page ends in its own, where one that stayed would jump.
  return (
    <footer key={useLocation().pathname} className={footer}>
      {t('copyright', facts)}
    </footer>
  )
}
