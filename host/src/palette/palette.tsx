import { formatList } from '@berth/ui'
import { Icon, IconButton, Spinner } from '@berth/ui/core'
import { Search, X } from 'lucide'
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useState,
} from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import type { Command } from './commands.ts'
import { Results } from './results.tsx'
import { notice, searchRow } from './styles.ts'
import { useCommands } from './use-commands.ts'

/** As long as the API's search text may be. */
const LONGEST_TEXT = 253
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 }

export default function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation(undefined, { keyPrefix: 'palette' })
  const navigate = useNavigate()
  const listId = useId()
  const [typed, setTyped] = useState('')
  const [moves, setMoves] = useState(0)
  const text = typed.trim()
  const { known, found, isSearching } = useCommands(text)

  const groups = [...known, ...found.groups].filter(({ commands }) => commands.length > 0)
  const commands = groups.flatMap((group) => group.commands)
  const position = Math.min(moves, commands.length - 1)
  const current = commands[position]
  const isKnown = known.some((group) => current && group.commands.includes(current))

  function choose({ effect }: Command): void {
    onClose()
    if (typeof effect === 'string') void navigate(effect)
    else effect()
  }

  // An Enter that is quicker than the search waits for it, and never takes an earlier text's finding.
  const [isEntered, setEntered] = useState(false)
  const isDue = isEntered && (isKnown || !isSearching)
  const takeCurrent = useEffectEvent(() => {
    setEntered(false)
    if (current) choose(current)
  })
  useEffect(() => {
    if (isDue) takeCurrent()
  }, [isDue])

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key]
    if (event.nativeEvent.isComposing || (!step && event.key !== 'Enter')) return
    event.preventDefault()
    if (!step) setEntered(true)
    else if (current) setMoves((position + step + commands.length) % commands.length)
  }

  const failed = formatList(found.failed)
  return (
    <>
      <div className={searchRow}>
        {isSearching ? <Spinner size={16} /> : <Icon of={Search} />}
        <input
          role="combobox"
          aria-label={t('title')}
          aria-autocomplete="list"
          aria-expanded={commands.length > 0}
          aria-controls={listId}
          aria-activedescendant={current && `${listId}${position}`}
          placeholder={t('placeholder')}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          maxLength={LONGEST_TEXT}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value)
            setMoves(0)
            setEntered(false)
          }}
          onKeyDown={onKeyDown}
        />
        <IconButton icon={X} size="small" label={t('close')} onClick={onClose} />
      </div>
      <Results
        id={listId}
        groups={groups}
        position={position}
        onPoint={setMoves}
        onChoose={choose}
      />
      <p role="status" className={notice}>
        {!isSearching && failed !== '' && t('failed', { names: failed })}
        {!isSearching && failed === '' && commands.length === 0 && t('nothing', { text })}
      </p>
    </>
  )
}
