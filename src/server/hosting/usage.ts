import type { USAGE_ROUTES } from '../../contracts/hosting/usage.ts'
import type { Hosting } from '../../hosting/hosting.ts'
import type { Handlers } from '../handler.ts'

const limits = () => import('../../hosting/usage/limits.ts')
const ledger = () => import('../../hosting/usage/stripe/ledger.ts')

export function usageHandlers(hosting: Hosting): Handlers<keyof typeof USAGE_ROUTES> {
  const { crew, store, settings } = hosting
  return {
    'GET /api/usage': async ({ caller, query }) =>
      (await import('../../hosting/usage/report.ts')).readUsage(store.db, caller, query),
    'GET /api/usage/csv': async ({ caller, query }) =>
      (await import('../../hosting/usage/csv.ts')).exportUsage(store.db, caller, query),
    'GET /api/usage/limits': async () => (await limits()).readLimits(store.db),
    'PUT /api/usage/limits': async ({ body }) => (await limits()).setLimits(crew, body.group, body.limits),
    'PUT /api/usage/users/:id/limits': async ({ params, body }) =>
      (await limits()).setUsersLimits(crew, params.id, body.limits),
    'GET /api/usage/stripe': async () => (await ledger()).readBilling(store.db, settings.env),
    async 'POST /api/usage/stripe'() {
      const { openReporter } = await import('../../hosting/usage/stripe/reporter.ts')
      await (await hosting.use(openReporter)).reportNow()
      return (await ledger()).readBilling(store.db, settings.env)
    },
    'PUT /api/usage/users/:id/customer': async ({ params, body }) =>
      (await ledger()).setCustomer(store.db, settings.env, params.id, body.customer),
  }
}
