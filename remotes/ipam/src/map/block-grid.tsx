import { ADDRESS_STATES, type AddressBlock, type FamilyMap } from '@berth/contracts'
import { Mono } from '@berth/ui'
import { css } from 'goober'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Swatch } from './swatch.tsx'

const frame = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  & > span { color: var(--content-strong); font-size: 13px; font-weight: 500; }
  & > div { display: grid; grid-template-columns: repeat(auto-fill, 24px); margin: 0 -2px; }
  button { width: 24px; height: 24px; padding: 2px; border-radius: var(--radius-small); outline-offset: -1px; }
  button:hover, button[aria-pressed='true'] { background: var(--solid-accent); }
  p { min-height: 20px; color: var(--content-muted); font-size: 13px; overflow-wrap: anywhere; }
  @media (max-width: 640px) {
    & > div { max-height: 132px; overflow-y: auto; }
    p { min-height: 40px; }
  }
`

interface Props {
  map: FamilyMap
  /** The block that the list shows, if it is one of these. */
  chosen: string
  onChoose: (block: string, entries: number) => void
}

function sizeOf(block: AddressBlock): number {
  return ADDRESS_STATES.reduce((sum, state) => sum + block[state], 0)
}

/** One stop for Tab; the arrow keys, Home and End move within it. */
export function BlockGrid({ map: { type, cidr, blocks }, chosen, onChoose }: Props): ReactNode {
  const { t } = useTranslation('ipam')
  const captionId = useId()
  const [focused, setFocused] = useState<string>()
  const [pointedAt, setPointedAt] = useState<string>()
  const tabStop = blocks.find(({ block }) => block === focused) ?? blocks[0]
  const shown = blocks.find(({ block }) => block === pointedAt)

  function describe(block: AddressBlock): string {
    const states = ADDRESS_STATES.filter((state) => block[state] > 0)
    if (sizeOf(block) === 1) return t(`address.states.${states[0]}`)
    return states.map((state) => t(`map.counts.${state}`, { number: block[state] })).join(', ')
  }

  return (
    <div className={frame}>
      <span id={captionId}>
        {t(cidr === null ? 'map.ofEntries' : 'map.ofBlocks', {
          family: t(`address.types.${type}`),
          cidr,
        })}
      </span>
      <div
        role="toolbar"
        tabIndex={-1}
        aria-labelledby={captionId}
        onKeyDown={moveFocus}
        onPointerLeave={() => setPointedAt(undefined)}
        onBlur={() => setPointedAt(undefined)}
      >
        {blocks.map((block) => (
          <button
            key={block.block}
            type="button"
            tabIndex={block === tabStop ? 0 : -1}
            aria-label={`${block.block}: ${describe(block)}`}
            aria-pressed={sizeOf(block) === 1 ? block.block === chosen : undefined}
            onClick={() => onChoose(block.block, sizeOf(block))}
            onPointerEnter={() => setPointedAt(block.block)}
            onFocus={() => {
              setFocused(block.block)
              setPointedAt(block.block)
            }}
          >
            <Swatch counts={block} />
          </button>
        ))}
      </div>
      {/* Each button's name says the same. */}
      <p aria-hidden>
        {shown ? (
          <>
            <Mono>{shown.block}</Mono>: {describe(shown)}
          </>
        ) : (
          <Mono>{[...new Set([blocks[0]?.block, blocks.at(-1)?.block])].join(' … ')}</Mono>
        )}
      </p>
    </div>
  )
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll('button')]
  const index = buttons.findIndex((button) => button === event.target)
  const columns = buttons.filter(({ offsetTop }) => offsetTop === buttons[0]?.offsetTop).length
  const targets: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    Home: 0,
    End: buttons.length - 1,
  }
  const target = targets[event.key]
  if (target === undefined || event.altKey || event.metaKey) return
  event.preventDefault()
  buttons[target]?.focus()
}
