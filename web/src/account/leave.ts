import { call, Refusal } from '../api/client.ts'
import { signOut } from '../api/session.ts'
import { applyLook, look } from '../shell/look.ts'
import { toast } from '../ui/toasts.tsx'

/** Signs this browser out. Drafts that it kept are not for whoever uses it next. */
export async function leave(): Promise<void> {
  await call('POST /api/me/sign-out', {}).catch((error) => {
    if (!(error instanceof Refusal)) toast('Signed out here. VibeBox did not answer, so it still lists this device.')
  })
  signOut()
  for (const storage of [localStorage, sessionStorage]) storage.clear()
  applyLook(look.get())
}
