import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { ASK_FOR_MODEL, ForOperator } from '../account/me.ts'
import { useRead } from '../api/hooks.ts'
import { IS_DEMO } from '../demo/banner.tsx'
import { dollars } from '../ui/format.ts'

/** Who will do the building, and what it may cost, said before the user asks for anything. */
export function ModelLine(): ReactNode {
  const { data: setup } = useRead('GET /api/setup', {})
  if (IS_DEMO) return <p>The demo shows Desk and Crew. It makes no apps.</p>
  if (!setup) return null
  return setup.model ? (
    <p>
      Built with {setup.model}. If an app reaches {dollars(setup.maxCostUsd)}, VibeBox stops and asks you.
    </p>
  ) : (
    <p>
      You get ready-made apps, fitted to your words.{' '}
      <ForOperator otherwise={`Anything else needs an AI model. ${ASK_FOR_MODEL}`}>
        For anything else,{' '}
        <Link href="/settings" className="link">
          connect an AI model
        </Link>
        .
      </ForOperator>
    </p>
  )
}
