'use client'

import { cva, type VariantProps } from 'class-variance-authority'
import type { LucideIcon } from 'lucide-react'
import Link from 'next/link'
import type { ComponentProps, MouseEvent } from 'react'
import type { Permission } from '@/server/core/accounts/roles'
import { cn } from './cn'
import { useWhyNot } from './permissions'
import { Spinner } from './spinner'
import { Tooltip } from './tooltip'

const buttonStyles = cva(
  'inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors aria-disabled:cursor-not-allowed aria-disabled:opacity-55',
  {
    variants: {
      variant: {
        primary: 'bg-accent text-on-accent shadow-card not-aria-disabled:hover:bg-accent/90',
        secondary: 'border border-line-strong bg-surface text-ink shadow-card not-aria-disabled:hover:bg-subtle',
        ghost:
          'text-muted not-aria-disabled:hover:bg-subtle not-aria-disabled:hover:text-ink aria-pressed:bg-subtle aria-pressed:text-ink',
        danger: 'border border-failed/40 bg-surface text-failed shadow-card not-aria-disabled:hover:bg-failed/10',
      },
      size: { sm: 'h-6 px-2 text-xs', md: 'h-7 px-2.5 text-sm', lg: 'h-9 px-3.5 text-sm' },
    },
    defaultVariants: { variant: 'secondary', size: 'md' },
  },
)

type Look = VariantProps<typeof buttonStyles> & { icon?: LucideIcon }

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'disabled'>, Look {
  /** Disables the button. It stays focusable, so that its tooltip can say why. */
  disabledReason?: string | false
  /** Disables it, with the reason, for a role that lacks this. */
  needs?: Permission
  /** Shows a spinner and ignores presses. */
  busy?: boolean
  tooltip?: string
  /** Shown in the tooltip. `useCommands` is what binds it. */
  shortcut?: string
}

export function Button({
  variant,
  size,
  icon: Icon,
  disabledReason: ownReason,
  needs,
  busy,
  tooltip,
  shortcut,
  className,
  children,
  onClick,
  ...props
}: ButtonProps) {
  const disabledReason = useWhyNot()(needs) ?? ownReason
  const inert = Boolean(disabledReason) || busy
  return (
    <Tooltip content={disabledReason || tooltip} shortcut={disabledReason ? undefined : shortcut}>
      <button
        type="button"
        {...props}
        aria-disabled={inert || undefined}
        onClick={inert ? (event: MouseEvent) => event.preventDefault() : onClick}
        className={cn(buttonStyles({ variant, size }), className)}
      >
        {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
        {children}
      </button>
    </Tooltip>
  )
}

export function IconButton({ label, className, ...props }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <Button
      variant="ghost"
      aria-label={label}
      tooltip={label}
      className={cn('aspect-square px-0', className)}
      {...props}
    />
  )
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<typeof Link> & Look) {
  return (
    <Link className={cn(buttonStyles({ variant, size }), className)} {...props}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  )
}
