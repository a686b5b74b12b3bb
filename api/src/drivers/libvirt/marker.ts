import type { Marker } from '../driver.ts'
import { type Element, element, findAll, valueAt } from './xml.ts'

/** libvirt keeps one element of a domain's `<metadata>` for each namespace. */
export const MARKER_NAMESPACE = 'urn:berth:marker'

export function markerElement({ installationId, serverUuid, vmid }: Marker): Element {
  return element('berth:marker', {
    'xmlns:berth': MARKER_NAMESPACE,
    installation: installationId,
    server: serverUuid,
    vmid,
  })
}

export function markerElementIn(definition: Element): Element | undefined {
  return findAll(definition, 'metadata/*').find(({ attributes }) =>
    Object.values(attributes).includes(MARKER_NAMESPACE),
  )
}

export function markerIn(definition: Element): Marker | null {
  return markerOf(markerElementIn(definition))
}

export function markerOf(found: Element | undefined): Marker | null {
  const installationId = valueAt(found, '@installation')
  const serverUuid = valueAt(found, '@server')
  const vmid = valueAt(found, '@vmid') ?? ''
  if (installationId === null || serverUuid === null || !/^\d{1,9}$/.test(vmid)) return null
  return { installationId, serverUuid, vmid: Number(vmid) }
}
