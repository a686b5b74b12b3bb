import { toast } from '@berth/ui/core'
import { useEffect, useEffectEvent } from 'react'
import { useLocation, useNavigate } from 'react-router'

/** Stands in for a side panel whose item cannot be shown: says why, and goes back to the list. */
export function MissingPanel({ reason }: { reason: string }): null {
  const navigate = useNavigate()
  const { search } = useLocation()
  const leave = useEffectEvent(() => {
    toast.error(reason, { id: reason })
    void navigate({ pathname: '..', search }, { replace: true })
  })
  useEffect(() => leave(), [])
  return null
}
