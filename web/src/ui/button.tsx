import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Link } from 'wouter'
import { type Need, useCan } from './needs.tsx'

const TONES = {
  primary:
    'border-2 border-coal bg-tool text-coal shadow-[0_3px_0_var(--color-drop)] hover:brightness-105 active:translate-y-0.5 active:shadow-none',
  plain: 'border border-edge bg-card hover:bg-sunken',
  quiet: 'text-muted hover:bg-ink/6 hover:text-ink',
  danger: 'border border-bad bg-bad-soft text-bad hover:brightness-95',
}

interface Look {
  tone?: keyof typeof TONES
  icon?: LucideIcon
}

const classesOf = (tone: keyof typeof TONES, more = ''): string =>
  `inline-flex min-h-11 shrink-0 items-center justify-center gap-2 rounded-xl font-semibold transition disabled:cursor-not-allowed disabled:opacity-55 ${TONES[tone]} ${more}`

export const Spinner = (): ReactNode => <LoaderCircle size={18} className="shrink-0 animate-spin" />

type ButtonProps = ComponentProps<'button'> & Look & { isBusy?: boolean; needs?: Need }

export function Button({
  tone = 'plain',
  icon: Icon,
  isBusy,
  needs,
  className = '',
  ...props
}: ButtonProps): ReactNode {
  const { children, onClick } = props
  if (!useCan()(needs)) return null
  return (
    <button
      type="button"
      {...props}
      className={classesOf(tone, `${children ? 'px-4' : 'min-w-11'} ${className}`)}
      // Disabling it would take the keyboard's focus away.
      aria-disabled={isBusy || props['aria-disabled']}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
    >
      {isBusy ? <Spinner /> : Icon && <Icon size={18} className="shrink-0" />}
      {children}
    </button>
  )
}

type LinkProps = Look & { href: string; children: ReactNode; className?: string; 'aria-label'?: string }

export function LinkButton({ tone = 'plain', icon: Icon, className = '', children, ...props }: LinkProps): ReactNode {
  return (
    <Link {...props} className={classesOf(tone, `px-4 ${className}`)}>
      {Icon && <Icon size={18} className="shrink-0" />}
      {children}
    </Link>
  )
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-center gap-3">{children}</div>
}
