import { useSearchParams } from 'wouter'

/** A choice that is kept in the address, so that it survives a reload and can be bookmarked. */
export function useAddress(name: string): [string, (value: string) => void] {
  const [all, setAll] = useSearchParams()
  function set(value: string): void {
    const next = new URLSearchParams(location.search)
    if (value) next.set(name, value)
    else next.delete(name)
    setAll(next, { replace: true })
  }
  return [all.get(name) ?? '', set]
}
