import type { DEFAULT_APP_NAME } from '@berth/contracts'
import { useBranding } from '@berth/sdk'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { truncated } from '../styles.ts'
import { shortName } from './short-name.ts'

const BERTH: typeof DEFAULT_APP_NAME = 'Berth'

const logo = css`
  display: flex;
  align-items: center;
  gap: 10px;
  min-width: 0;
  color: var(--content-strong);
  font-size: 17px;
  font-weight: 600;
  line-height: 28px;
  letter-spacing: -0.02em;
  & > img {
    flex: none;
    height: 28px;
    max-width: 120px;
    object-fit: contain;
  }
`

const tile = css`
  display: grid;
  flex: none;
  place-items: center;
  width: 28px;
  height: 28px;
  border-radius: 7px;
  background: var(--solid-accent);
  color: var(--on-solid-accent);
  font-size: 15px;
`

/** The mark and the name; when `short`, a square mark alone. */
export function Logo({ short = false }: { short?: boolean }): ReactNode {
  const { app_name: name, logo_url } = useBranding()
  return (
    <span className={logo}>
      {logo_url && !short ? (
        <img src={logo_url} alt="" />
      ) : (
        <span className={tile} aria-hidden>
          {name === BERTH ? <BerthMark /> : shortName(name)}
        </span>
      )}
      {!short && <span className={truncated}>{name}</span>}
    </span>
  )
}

/** Two hulls moored at a quay, which make a B. */
function BerthMark(): ReactNode {
  return (
    <svg viewBox="0 0 32 32" fill="currentColor">
      <path d="M8 7.5h3v17H8zM12.5 8.5H17c2.7 0 4.7 1.3 6 3.3-1.3 2-3.3 3.3-6 3.3h-4.5zM12.5 16.9H19c2.7 0 4.7 1.3 6 3.3-1.3 2-3.3 3.3-6 3.3h-6.5z" />
    </svg>
  )
}
