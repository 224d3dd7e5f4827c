import { useCallback, useLayoutEffect, useRef } from 'react'

/** One function for as long as the component lives, which calls the latest that was given. For handlers only. */
export function useStable<Input extends unknown[], Result>(
  handler: (...input: Input) => Result,
): (...input: Input) => Result {
  const latest = useRef(handler)
  useLayoutEffect(() => void (latest.current = handler))
  return useCallback((...input) => latest.current(...input), [])
}
