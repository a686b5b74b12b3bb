import { confirm } from '@berth/ui/core'
import { useEffect, useEffectEvent, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useBlocker } from 'react-router'
import type { FormStatus } from './use-form.ts'

type Question = Record<'title' | 'message' | 'verb' | 'cancelLabel', string>

/**
 * Asks before a link, Back or a reload drops what was typed. The function returned asks the same
 * before any other way of leaving.
 */
export function useUnsavedGuard(
  form: Pick<FormStatus, 'hasUnsavedChanges'>,
  question?: Question,
): (leave: () => unknown) => Promise<void> {
  const { t } = useTranslation('ui')
  const discarded = useRef(false)
  const atRisk = (): boolean => form.hasUnsavedChanges() && !discarded.current

  async function mayLeave(): Promise<boolean> {
    if (!atRisk()) return true
    return confirm({
      title: t('form.discard.title'),
      message: t('form.discard.message'),
      verb: t('form.discard.verb'),
      cancelLabel: t('form.discard.cancel'),
      ...question,
    })
  }

  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      currentLocation.pathname !== nextLocation.pathname && atRisk(),
  )
  const decide = useEffectEvent(async () =>
    ((await mayLeave()) ? blocker.proceed : blocker.reset)?.(),
  )
  useEffect(() => {
    if (blocker.state === 'blocked') void decide()
  }, [blocker.state])

  const warn = useEffectEvent((event: BeforeUnloadEvent) => {
    if (atRisk()) event.preventDefault()
  })
  useEffect(() => {
    window.addEventListener('beforeunload', warn)
    return () => window.removeEventListener('beforeunload', warn)
  }, [])

  return async (leave) => {
    if (!(await mayLeave())) return
    // Leaving usually navigates, which must not ask a second time.
    discarded.current = true
    leave()
  }
}
