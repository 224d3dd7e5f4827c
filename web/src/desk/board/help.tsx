import type { ReactNode } from 'react'
import { Modal } from '../../ui/modal.tsx'

const KEYS = {
  '↑ ↓ j k': 'Go up and down a column',
  '← → h l': 'Go to the next column',
  Enter: 'Open the card',
  e: 'Edit it',
  Space: 'Pick it up, or put it down',
  Esc: 'Put it back',
  n: 'New task',
  '/': 'Search',
  '?': 'Show these keys',
}

export function Help({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Modal title="Keys" onClose={onClose}>
      <dl className="divide-y divide-line">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <div key={keys} className="flex items-center justify-between gap-4 py-2">
            <dt>{meaning}</dt>
            <dd className="flex gap-1">
              {keys.split(' ').map((key) => (
                <kbd key={key} className="key">
                  {key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p className="text-muted">
        Search takes words, <code className="code">"a phrase"</code>, <code className="code">#12</code>,{' '}
        <code className="code">label:bug</code> and <code className="code">priority:high</code>.
      </p>
    </Modal>
  )
}
