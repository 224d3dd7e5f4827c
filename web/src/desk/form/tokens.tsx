import { X } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'

export interface Token {
  key: string
  text: string
  /** Adds one that is offered, or removes one that is chosen. */
  toggle(): void
}

interface TokensProps {
  label: string
  placeholder: string
  chosen: Token[]
  offered: Token[]
  typed: string
  onType(text: string): void
  onLeave?(): void
}

/** Several things, each found by typing. */
export function Tokens({ label, placeholder, chosen, offered, typed, onType, onLeave }: TokensProps): ReactNode {
  const id = useId()
  const [hasFocus, setHasFocus] = useState(false)
  const [place, setPlace] = useState(0)
  const shown = hasFocus ? offered.filter(({ key }) => !chosen.some((one) => one.key === key)).slice(0, 6) : []
  const marked = Math.min(place, shown.length - 1)
  const take = (token?: Token): void => (token?.toggle(), onType(''), setPlace(0))
  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return
    if (event.key === 'Backspace' && !typed) return chosen.at(-1)?.toggle()
    if (event.key === 'Enter') take(shown[marked])
    else if (event.key === 'ArrowDown') setPlace(marked + 1)
    else if (event.key === 'ArrowUp') setPlace(Math.max(0, marked - 1))
    else return
    event.preventDefault()
  }
  return (
    <div className="relative min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-semibold">
        {label}
      </label>
      <div className="field flex flex-wrap items-center gap-1 px-1.5 py-1 outline-offset-2 outline-draft has-[input:focus]:outline-3">
        {chosen.map(({ key, text, toggle }) => (
          <button
            key={key}
            type="button"
            aria-label={`Remove ${text}`}
            className="chip min-h-7 bg-ink/7 text-sm hover:bg-ink/12"
            onClick={toggle}
          >
            <span className="truncate">{text}</span>
            <X size={12} className="shrink-0" />
          </button>
        ))}
        <input
          {...{ id, onKeyDown }}
          role="combobox"
          autoComplete="off"
          aria-expanded={shown.length > 0}
          aria-controls={`${id}-list`}
          aria-activedescendant={shown.length > 0 ? `${id}-${marked}` : undefined}
          placeholder={chosen.length > 0 ? '' : placeholder}
          className="min-h-7 w-12 grow px-2 outline-none"
          value={typed}
          onChange={({ target }) => (onType(target.value), setPlace(0))}
          onFocus={() => setHasFocus(true)}
          onBlur={() => (setHasFocus(false), onLeave?.())}
        />
      </div>
      <div
        id={`${id}-list`}
        role="listbox"
        aria-label="Suggestions"
        className="card absolute inset-x-0 top-full z-10 p-1 empty:hidden"
      >
        {shown.map((token, index) => (
          <div
            key={token.key}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === marked}
            className="cursor-pointer truncate rounded-lg px-2.5 py-1.5 hover:bg-ink/6 aria-selected:bg-tool aria-selected:text-coal"
            // Before the press takes the focus out of the box.
            onMouseDown={(event) => (event.preventDefault(), take(token))}
          >
            {token.text}
          </div>
        ))}
      </div>
    </div>
  )
}
