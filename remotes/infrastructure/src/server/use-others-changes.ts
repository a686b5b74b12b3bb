import { useEffect, useEffectEvent, useRef } from 'react'

/**
 * An edited list is saved whole. So what someone else adds to the stored one meanwhile, or removes
 * from it, is carried over, or saving would undo it.
 */
export function useOthersChanges(
  stored: readonly number[],
  edited: readonly number[],
  setEdited: (ids: number[]) => void,
): void {
  const seen = useRef(stored)
  const carryOver = useEffectEvent(() => {
    const before = seen.current
    seen.current = stored
    // An untouched list follows the form's defaults.
    if (edited.join() === before.join()) return
    const kept = edited.filter((id) => stored.includes(id) || !before.includes(id))
    const added = stored.filter((id) => !before.includes(id) && !edited.includes(id))
    if (kept.length < edited.length || added.length > 0) setEdited([...kept, ...added])
  })
  const storedKey = stored.join()
  useEffect(() => carryOver(), [storedKey])
}
