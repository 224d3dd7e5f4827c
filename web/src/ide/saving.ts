import { useMutation, type UseMutationResult } from '@tanstack/react-query'
import type { ClientInput, Output, RouteKey } from '../../../src/contracts/api.ts'
import { call } from '../api/client.ts'
import { refresh } from '../api/hooks.ts'
import type { Link } from './link.ts'

const SAVE_MS = 20_000

/** Coder and git see only what is on disk. Saving waits for a workspace that is waking, and for Theia to load. */
async function saveAll(link: Link): Promise<void> {
  link.touch()
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, SAVE_MS))
  const unsaved = await Promise.race([link.whenLoaded().then((editor) => editor?.saveAll() ?? []), late])
  if (unsaved?.length !== 0)
    throw new Error(
      unsaved
        ? `Your edits to ${unsaved.join(', ')} clash with what is on disk, or could not be saved. Settle that first.`
        : 'Your edits cannot be saved until the workspace is awake.',
    )
}

/** `useAct`, once every editor is saved. */
export function useActSaved<Key extends RouteKey>(
  link: Link,
  route: Key,
  onDone: (output: Output<Key>) => void,
): UseMutationResult<Output<Key>, Error, ClientInput<Key>> {
  return useMutation({
    mutationFn: (input: ClientInput<Key>) => saveAll(link).then(() => call(route, input)),
    onSuccess: (output) => (
      onDone(output),
      refresh(['GET /api/projects/:id/workspace/coder', 'GET /api/projects/:id/chat'])
    ),
  })
}
