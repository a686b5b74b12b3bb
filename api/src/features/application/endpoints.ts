/** What billing systems may rely on: admin contracts, served again under /api/application. */

import * as contracts from '@berth/contracts'

const SHARED_WITH_ADMINS: readonly contracts.Endpoint[] = [
  contracts.listLocations,
  contracts.getLocation,
  contracts.createLocation,
  contracts.updateLocation,
  contracts.deleteLocation,
  contracts.listLocationTemplates,
  contracts.listLocationStock,

  contracts.listPlans,
  contracts.getPlan,
  contracts.createPlan,
  contracts.updatePlan,
  contracts.deletePlan,

  contracts.listNodes,
  contracts.getNode,
  contracts.createNode,
  contracts.updateNode,
  contracts.deleteNode,
  {
    ...contracts.listNodeAddresses,
    summary:
      "List a node's free addresses, then its assigned ones; any without a server can be ordered",
  },

  contracts.listIsos,
  contracts.createIso,
  contracts.updateIso,
  contracts.deleteIso,
  contracts.queryRemoteFile,

  contracts.listTemplateGroups,
  contracts.createTemplateGroup,
  contracts.updateTemplateGroup,
  contracts.deleteTemplateGroup,
  contracts.reorderTemplateGroups,
  contracts.listTemplates,
  contracts.createTemplate,
  contracts.updateTemplate,
  contracts.deleteTemplate,
  contracts.reorderTemplates,

  contracts.listAdminServers,
  contracts.getAdminServer,
  contracts.createServer,
  contracts.updateServer,
  contracts.updateServerBuild,
  contracts.suspendServer,
  contracts.unsuspendServer,
  {
    ...contracts.deleteServer,
    summary: 'Suspend a server and destroy it; with no_purge, only forget it',
  },

  contracts.checkMove,
  contracts.moveServer,
  contracts.getMaintenance,
  contracts.startMaintenance,
  contracts.retryMaintenance,
  contracts.endMaintenance,

  contracts.listAddressPools,
  contracts.getAddressPool,
  contracts.createAddressPool,
  contracts.updateAddressPool,
  contracts.deleteAddressPool,
  contracts.listPoolNodes,
  contracts.listPoolAddresses,
  contracts.addAddresses,
  contracts.updateAddress,
  contracts.deleteAddress,

  contracts.listUsers,
  contracts.getUser,
  contracts.createUser,
  contracts.updateUser,
  contracts.patchUser,
  contracts.deleteUser,

  contracts.listCoterms,
  contracts.getCoterm,
  contracts.createCoterm,
  contracts.updateCoterm,
  contracts.deleteCoterm,
  contracts.listCotermNodes,
  contracts.setCotermNodes,
  contracts.resetCotermToken,
]

type ForApplication<E> = Omit<E, 'id' | 'access' | 'path'> & {
  id: string
  access: 'application'
  path: string
}

export function forApplication<E extends contracts.Endpoint>(endpoint: E): ForApplication<E> {
  return {
    ...endpoint,
    id: endpoint.id.replace(/^admin\./, 'application.'),
    access: 'application',
    path: endpoint.path.replace(/^\/api\/admin\//, '/api/application/'),
  }
}

export const MIRRORED_ENDPOINTS: readonly contracts.Endpoint[] =
  SHARED_WITH_ADMINS.map(forApplication)
