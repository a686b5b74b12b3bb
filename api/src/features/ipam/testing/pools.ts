import { type Client, unique } from '../../../testing/index.ts'

const POOLS = '/api/admin/address-pools'
export const V4 = { cidr: 24, gateway: '192.0.2.1' }
export const V6 = { cidr: 64, gateway: 'fe80::1' }

export function range(starting_address: string, ending_address: string) {
  return { is_bulk_action: true, starting_address, ending_address }
}

export async function addPool(admin: Client, fields = {}) {
  const { id, name } = await admin.ok('POST', POOLS, { name: unique('pool'), ...fields })
  const path = `${POOLS}/${id}`
  return {
    id,
    name,
    path,
    add: (form: object) => admin.ok('POST', `${path}/addresses`, form),
    refused: (form: object) => admin.invalid('POST', `${path}/addresses`, form),
    list: async (query = '') => {
      const rows: { address: string }[] = await admin.get(`${path}/addresses?${query}`)
      return rows.map(({ address }) => address)
    },
  }
}
