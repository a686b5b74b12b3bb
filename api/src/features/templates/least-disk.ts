import { inBinaryUnits } from '../../http/wording.ts'

/** Why a new server with this disk cannot be installed from the template, or null if it can. */
export function lackOfDisk(template: { name: string; disk: number }, disk: number): string | null {
  if (disk >= template.disk) return null
  return `${template.name} needs a disk of at least ${inBinaryUnits(template.disk, 'ceil')}.`
}
