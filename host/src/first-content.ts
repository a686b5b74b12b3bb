import { loadOverlays } from '@berth/ui/core'
import { useEffect } from 'react'
import { boot } from './boot.ts'
import { loadPalette } from './palette/load.ts'
import { goLive } from './session/session.ts'

let started = false

export function hasShownContent(): boolean {
  return started
}

/** For whatever counts as content: once it has painted, starts the work that could wait for it. */
export function useFirstContent(): void {
  useEffect(() => {
    if (started) return
    started = true
    requestAnimationFrame(() => {
      setTimeout(() => {
        void loadOverlays()
        goLive()
        // Ahead of time, or the first letters after Ctrl+K would be lost. Opening it tries again.
        if (boot.user) loadPalette().catch(() => undefined)
      })
    })
  }, [])
}
