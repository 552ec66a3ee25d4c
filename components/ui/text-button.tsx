import type { ComponentProps } from 'react'
import { cn } from './cn'

/** A button that reads as a link. */
export function TextButton({ className, ...props }: ComponentProps<'button'>) {
  return (
    <button
      type="button"
      {...props}
      className={cn(
        'wrap-anywhere cursor-pointer rounded-sm text-left font-medium text-accent hover:underline',
        className,
      )}
    />
  )
}
