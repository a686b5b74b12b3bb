import { useEffect, useEffectEvent } from 'react'

/** Ctrl or Cmd with a letter, unless something on the page took the key, as a console does. */
export function useShortcut(letter: string, action: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const hasModifier = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey
    if (!hasModifier || event.defaultPrevented || event.key.toLowerCase() !== letter) return
    event.preventDefault()
    if (!event.repeat) action()
  })
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}

export function shortcutLabel(controlKey: string, letter: string): string {
  return /Mac|iPhone|iPad/.test(navigator.userAgent) ? `⌘${letter}` : `${controlKey} ${letter}`
}
