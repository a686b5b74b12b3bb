import type { Route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { accountTokenRoutes } from '../tokens/routes.ts'
import { twoFactorRoutes } from '../two-factor/routes.ts'
import { passwordCheck } from './current-password.ts'
import { passwordRoutes } from './password.ts'
import { profileRoutes } from './profile.ts'
import { accountSessionRoutes } from './sessions.ts'
import { sshKeyRoutes } from './ssh-keys.ts'

export function accountRoutes(services: Services): Route[] {
  const { db } = services
  const requirePassword = passwordCheck(db)

  return [
    ...profileRoutes(services, requirePassword),
    ...sshKeyRoutes(services),
    ...accountSessionRoutes(services),
    ...passwordRoutes(services, requirePassword),
    ...accountTokenRoutes(services, requirePassword),
    ...twoFactorRoutes(services, requirePassword),
  ]
}
