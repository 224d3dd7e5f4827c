import { CassetteTape } from 'lucide-react'
import { lazy, type ReactNode, Suspense } from 'react'

const Guide = lazy(() => import('./guide.tsx'))

/** The daemon marks the page itself, so that no screen is drawn without the banner. */
export const IS_DEMO = 'demo' in document.documentElement.dataset

export function DemoBanner({ hasGuide }: { hasGuide?: boolean }): ReactNode {
  if (!IS_DEMO) return null
  return (
    <>
      <aside aria-label="Demo" className="sticky top-0 z-30 bg-coal px-3 py-1 text-center text-[0.8125rem] text-tool">
        <CassetteTape size={16} className="mr-1.5 inline align-text-bottom" />
        <strong>Demo: the AI's replies are recordings.</strong>
        <span className="max-sm:hidden"> Nothing is spent.</span>
        <span className="max-lg:hidden"> The tools, tests, judge, deploys and monitor really run.</span>
      </aside>
      {hasGuide && (
        <Suspense>
          <Guide />
        </Suspense>
      )}
    </>
  )
}
