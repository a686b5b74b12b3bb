import querystring from 'node:querystring'
import { isSameMarker, type Marker } from '../driver.ts'

const REQUEST = 'Managed by Berth. Add notes freely, but keep the next line.'
const MARKER = /\[berth installation=([^\s[\]]+) server=([^\s[\]]+) vmid=(\d{1,9})\]/g

/** A VM's description, which Proxmox shows as its notes. */
export function describeWith({ installationId, serverUuid, vmid }: Marker): string {
  const ids = `installation=${querystring.escape(installationId)} server=${querystring.escape(serverUuid)}`
  return `${REQUEST}\n\n[berth ${ids} vmid=${vmid}]`
}

/** Finds the marker among any notes. Two that disagree prove nothing, and count as none. */
export function markerIn(description: string | undefined): Marker | null {
  const [first, ...others] = markersIn(description)
  return first && others.every((other) => isSameMarker(other, first)) ? first : null
}

export function markersIn(description = ''): Marker[] {
  return Array.from(description.matchAll(MARKER), ([, installation = '', server = '', vmid]) => ({
    installationId: querystring.unescape(installation),
    serverUuid: querystring.unescape(server),
    vmid: Number(vmid),
  }))
}

/** The operator's own notes. */
export function withoutMarkers(description = ''): string {
  return description.replaceAll(`${REQUEST}\n\n`, '').replaceAll(MARKER, '').trimEnd()
}
