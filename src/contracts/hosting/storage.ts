import { z } from 'zod'
import { GiteaChoice } from '../crew/forge.ts'
import { Name } from '../projects.ts'
import { Id, ofId, type Route } from '../route.ts'

export const GiteaSource = GiteaChoice.required({ token: true, name: true })
export type GiteaSource = z.infer<typeof GiteaSource>

/** With neither a folder nor Gitea, the repository starts empty. */
export const Source = z.object({
  /** A checkout on this machine. Only the operator can give one. */
  folder: z.string().min(1).optional(),
  gitea: GiteaSource.optional(),
  name: Name.optional(),
})
export type Source = z.infer<typeof Source>

export const STORAGE_ROUTES = {
  'POST /api/projects': {
    summary: 'Make a project: of a folder (or find the one that has it), of a clone from Gitea, or empty',
    body: Source,
    reply: Id,
  },
  'POST /api/projects/:id/repositories': ofId('Add a repository, in the same three ways', { body: Source, reply: Id }),
} satisfies Record<string, Route>
