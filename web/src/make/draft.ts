import { signal, type Signal } from '../ui/signal.ts'

export interface Draft {
  text: string
  files: File[]
}

const drafts = new Map<string, Signal<Draft>>()

/** What has been typed into one box. It survives a visit to another screen, and its words survive a reload. */
export function draftOf(name: string, storage = sessionStorage): Signal<Draft> {
  if (!drafts.has(name)) {
    const key = `vibebox.draft.${name}`
    const draft = signal<Draft>({ text: storage.getItem(key) ?? '', files: [] })
    draft.subscribe(() => (draft.get().text ? storage.setItem(key, draft.get().text) : storage.removeItem(key)))
    drafts.set(name, draft)
  }
  return drafts.get(name)!
}

export function write(name: string, text: string): void {
  const draft = draftOf(name)
  draft.set({ ...draft.get(), text })
}

export function toUpload(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve({ name: file.name, base64: (reader.result as string).split(',').at(-1)! })
    reader.onerror = () => reject(new Error(`“${file.name}” could not be read. Take it off, and add it again.`))
    reader.readAsDataURL(file)
  })
}
