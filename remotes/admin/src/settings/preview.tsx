import { Muted } from '@berth/ui'
import { css } from 'goober'
import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'

const previews = css`
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(200px, 100%), 1fr));
  gap: 8px;
  & > div {
    display: flex;
    align-items: center;
    gap: 10px;
    height: 60px;
    padding: 0 16px;
    border: 1px solid var(--stroke-default);
    border-radius: var(--radius);
    background: var(--surface-sidebar);
    color: var(--content-strong);
  }
  & img { flex: none; object-fit: contain; }
  & b { overflow: hidden; font-weight: 400; text-overflow: ellipsis; white-space: nowrap; }
  &[data-image='logo'] img { max-width: 120px; height: 28px; }
  &[data-image='logo'] b { font-size: 17px; font-weight: 600; letter-spacing: -0.02em; }
  &[data-image='favicon'] > div { height: 40px; font-size: 13px; }
  &[data-image='favicon'] img { width: 16px; height: 16px; }
`

interface Props {
  image: 'logo' | 'favicon'
  /** Blank for the default. */
  svg: string
  name: string
}

/** At the size that the sidebar or a browser's tab gives it, in both themes. */
export function Preview({ image, svg, name }: Props): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'settings.svg' })
  const source = useMemo(() => `data:image/svg+xml,${encodeURIComponent(svg)}`, [svg])
  return (
    <div className={previews} data-image={image}>
      {(['light', 'dark'] as const).map((colorScheme) => (
        <div key={colorScheme} style={{ colorScheme }}>
          {svg ? (
            <>
              <img src={source} alt={t(`preview.${image}.${colorScheme}`)} />
              <b>{name}</b>
            </>
          ) : (
            <Muted>{t(`none.${image}`)}</Muted>
          )}
        </div>
      ))}
    </div>
  )
}
