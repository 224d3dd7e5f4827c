import { useLayoutEffect } from 'react'

const KEYBOARD_PX = 120

/** Fits the app above the on-screen keyboard. Android resizes the page for it, while iOS only slides it away. */
export function usePhoneScreen(): void {
  useLayoutEffect(() => {
    const { body } = document
    const view = visualViewport!
    function fit(): void {
      // A pinch also shrinks what is in view, and must stay a zoom.
      const isCovered = view.scale < 1.01 && document.documentElement.clientHeight - view.height > KEYBOARD_PX
      body.toggleAttribute('data-covered', isCovered)
      body.style.setProperty('--seen-height', `${view.height}px`)
      body.style.setProperty('--seen-top', `${view.offsetTop}px`)
    }
    const ended = new AbortController()
    for (const name of ['resize', 'scroll']) view.addEventListener(name, fit, ended)
    body.classList.remove('dense')
    body.classList.add('phone')
    return () => (ended.abort(), body.classList.remove('phone'))
  }, [])
}
