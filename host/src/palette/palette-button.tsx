import { Icon, Spotlight, toast } from '@berth/ui/core'
import { css } from 'goober'
import { Search } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { shortcutLabel, useShortcut } from '../shell/use-shortcut.ts'
import { loadPalette, type PaletteComponent } from './load.ts'

const trigger = css`
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  height: 32px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: var(--content-muted);
  &:hover { background: var(--surface-hover); }
  span { display: none; }
  @media (min-width: 1024px) {
    width: 200px;
    border: 1px solid var(--stroke-default);
    background: var(--surface-raised);
    span { display: inline; }
    &::after { content: attr(data-shortcut); margin-left: auto; font: 11px var(--font-mono); }
  }
`

export function PaletteButton(): ReactNode {
  const { t } = useTranslation()
  const [Palette, setPalette] = useState<PaletteComponent>()
  const [isOpen, setOpen] = useState(false)
  // Each opening starts afresh, even while the last is still fading out.
  const [openings, setOpenings] = useState(0)
  const close = (): void => setOpen(false)

  async function open(): Promise<void> {
    try {
      const loaded = await loadPalette()
      setPalette(() => loaded)
      setOpenings((count) => count + 1)
      setOpen(true)
    } catch {
      toast.error(t('errors.sectionUnreachable'))
    }
  }
  useShortcut('k', () => (isOpen ? close() : void open()))

  return (
    <>
      <button
        type="button"
        className={trigger}
        aria-label={t('palette.title')}
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        data-shortcut={shortcutLabel(t('palette.controlKey'), 'K')}
        onClick={() => void open()}
      >
        <Icon of={Search} />
        <span>{t('palette.title')}</span>
      </button>
      <Spotlight open={isOpen} onClose={close} title={t('palette.title')}>
        {Palette && <Palette key={openings} onClose={close} />}
      </Spotlight>
    </>
  )
}
