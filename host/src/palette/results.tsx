import { Icon } from '@berth/ui/core'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { truncated } from '../styles.ts'
import type { Command, CommandGroup } from './commands.ts'
import { option, results } from './styles.ts'

interface ResultsProps {
  /** An option's id is this and its position. */
  id: string
  groups: CommandGroup[]
  position: number
  onPoint: (position: number) => void
  onChoose: (command: Command) => void
}

/** The keys are the search box's, which keeps the focus. */
export function Results({ id, groups, position, onPoint, onChoose }: ResultsProps): ReactNode {
  const { t } = useTranslation()
  const all = groups.flatMap(({ commands }) => commands)
  useEffect(() => {
    document.getElementById(`${id}${position}`)?.scrollIntoView({ block: 'nearest' })
  }, [id, position])

  return (
    <div
      id={id}
      role="listbox"
      aria-label={t('palette.results')}
      tabIndex={-1}
      className={results}
      onMouseDown={(event) => event.preventDefault()}
    >
      {groups.map(({ title, commands }, index) => (
        <div key={index} role="group" aria-label={title}>
          <div role="presentation">{title}</div>
          {commands.map((command) => {
            const at = all.indexOf(command)
            return (
              <button
                type="button"
                key={at}
                id={`${id}${at}`}
                role="option"
                aria-selected={at === position}
                tabIndex={-1}
                className={option}
                onPointerMove={() => onPoint(at)}
                onClick={() => onChoose(command)}
              >
                <Icon of={command.icon} />
                <span className={truncated}>{command.label}</span>{' '}
                {command.detail && <small className={truncated}>{command.detail}</small>}
              </button>
            )
          })}
        </div>
      ))}
    </div>
  )
}
