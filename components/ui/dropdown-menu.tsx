'use client'

import type { LucideIcon } from 'lucide-react'
import { DropdownMenu as Radix } from 'radix-ui'
import type { ReactElement } from 'react'
import type { Permission } from '@/server/core/accounts/roles'
import { cn } from './cn'
import { Kbd } from './kbd'
import { useWhyNot } from './permissions'

export function DropdownMenu({
  trigger,
  className,
  ...props
}: Radix.DropdownMenuContentProps & { trigger: ReactElement }) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          {...props}
          className={cn(
            'overlay max-h-(--radix-dropdown-menu-content-available-height) min-w-40 overflow-y-auto p-1',
            className,
          )}
        />
      </Radix.Portal>
    </Radix.Root>
  )
}

interface MenuItemProps extends Radix.DropdownMenuItemProps {
  icon?: LucideIcon
  shortcut?: string
  danger?: boolean
  /** Hides it from a role that lacks this. */
  needs?: Permission
}

export function MenuItem({ icon: Icon, shortcut, danger, needs, className, children, ...props }: MenuItemProps) {
  if (useWhyNot()(needs)) return null
  return (
    <Radix.Item {...props} className={cn('option', danger && 'text-failed', className)}>
      {Icon && <Icon aria-hidden className={danger ? undefined : 'text-muted'} />}
      {children}
      {shortcut && <Kbd shortcut={shortcut} className="ml-auto pl-4" />}
    </Radix.Item>
  )
}

export function MenuSeparator() {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line last:hidden" />
}
