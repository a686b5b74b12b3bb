/** A server's addresses in the API. */

export const adminPath = ({ uuid }: { uuid: string }, rest = '') =>
  `/api/admin/servers/${uuid}${rest}`

/** By its short id, as the customer's pages call it. */
export const clientPath = ({ id }: { id: string }, rest = '') => `/api/client/servers/${id}${rest}`

export const statePath = (server: { id: string }) => clientPath(server, '/state')
