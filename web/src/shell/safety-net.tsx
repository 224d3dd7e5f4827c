import { Component, type ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { Sign } from '../ui/page.tsx'

/** In place of a blank page, such as when a part of it cannot be loaded because VibeBox was updated meanwhile. */
export class SafetyNet extends Component<{ children: ReactNode }> {
  state = { hasFallen: false }

  static getDerivedStateFromError = (): { hasFallen: boolean } => ({ hasFallen: true })

  render(): ReactNode {
    if (!this.state.hasFallen) return this.props.children
    return (
      <Sign title="This page went wrong">
        <p>Your work is not affected, and whatever is under way goes on.</p>
        <Button tone="primary" onClick={() => location.reload()}>
          Load it again
        </Button>
      </Sign>
    )
  }
}
