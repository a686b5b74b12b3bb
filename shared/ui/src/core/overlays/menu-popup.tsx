import { Menu } from '@ark-ui/react/menu'
import { Portal } from '@ark-ui/react/portal'
import { css } from 'goober'
import { Check } from 'lucide'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { Link } from 'react-router'
import { cx } from '../classes.ts'
import { Icon } from '../icon.tsx'
import type { MenuAction, MenuProps } from '../menu.tsx'
import { useTypeahead } from '../typeahead.ts'
import type { PopupState } from '../use-trigger.ts'
import { itemClass, popupClass, useOpenAfterMount } from './popup.ts'

const menu = css`
  min-width: max(184px, var(--reference-width));
  max-width: 280px;
  max-height: var(--available-height);
  padding: 4px;
  overflow-y: auto;
  hr { margin: 4px -4px; border: 0; border-top: 1px solid var(--stroke-default); }
`

const heading = css`
  margin: 0 -4px 4px;
  padding: 6px 12px 10px;
  border-bottom: 1px solid var(--stroke-default);
  color: var(--content-muted);
  font-size: 13px;
  overflow-wrap: anywhere;
`

type Props = Pick<MenuProps, 'items' | 'header' | 'placement'> & { popup: PopupState }

export function MenuPopup({ popup, items, header, placement = 'bottom-end' }: Props): ReactNode {
  const open = useOpenAfterMount(popup.open)
  const shown = items.filter((item) => !!item)
  const actions = shown.filter((item) => item !== 'separator')
  const [moved, setMoved] = useState<string | null>()
  if (!open && moved !== undefined) setMoved(undefined)
  const initial = popup.start && actions.at(popup.start === 'last' ? -1 : 0)?.label
  const highlighted = moved === undefined ? (initial ?? null) : moved
  const typeahead = useTypeahead()
  function onKeyDown(event: KeyboardEvent): void {
    const labels = actions.map(({ label }) => label)
    const typed = typeahead(event, labels, highlighted ?? undefined)
    if (typed !== undefined) setMoved(typed)
  }
  return (
    <Menu.Root
      open={open}
      onOpenChange={(change) => !change.open && popup.onClose()}
      ids={{ trigger: popup.triggerId, content: popup.contentId }}
      highlightedValue={highlighted}
      typeahead={false}
      onHighlightChange={(change) => setMoved(change.highlightedValue)}
      positioning={{ placement, gutter: 4 }}
      // Ark's own click does not bubble, so the router would miss it and the page would reload.
      navigate={({ node }) => node.click()}
      loopFocus
      lazyMount
      unmountOnExit
    >
      <Portal>
        <Menu.Positioner>
          <Menu.Content className={cx(popupClass, menu)} onKeyDown={onKeyDown}>
            {header && <div className={heading}>{header}</div>}
            {shown.map((item, index) =>
              item === 'separator' ? <hr key={index} /> : <Item key={item.label} action={item} />,
            )}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  )
}

function Item({ action }: { action: MenuAction }): ReactNode {
  const { label, icon, to, href, checked, disabledReason } = action
  const reasonId = useId()
  // Ark skips the items that it knows are disabled, and a keyboard must reach the reason.
  const disabled = action.disabled || Boolean(disabledReason)
  const content = (
    <>
      {icon && <Icon of={icon} />}
      <span>
        {label}
        {disabledReason && <small id={reasonId}>{disabledReason}</small>}
      </span>
      {checked && <Icon of={Check} />}
    </>
  )
  return (
    <Menu.Item
      asChild
      value={label}
      valueText={label}
      className={itemClass}
      closeOnSelect={!disabled}
      onSelect={() => !disabled && void action.onSelect?.()}
      role={checked === undefined ? 'menuitem' : 'menuitemradio'}
      aria-label={label}
      aria-checked={checked}
      aria-disabled={disabled || undefined}
      aria-describedby={disabledReason && reasonId}
      data-danger={action.danger && !disabled ? '' : undefined}
    >
      {to && !disabled ? (
        <Link to={to} tabIndex={-1}>
          {content}
        </Link>
      ) : href && !disabled ? (
        <a href={href} target="_blank" rel="noreferrer" tabIndex={-1}>
          {content}
        </a>
      ) : (
        <div>{content}</div>
      )}
    </Menu.Item>
  )
}
