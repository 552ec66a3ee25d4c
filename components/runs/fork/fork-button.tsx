'use client'

import { GitBranch } from 'lucide-react'
import type { Brief } from '@/server/core/run/state'
import { forkableOf } from '@/server/core/views/fork'
import { Button, type ButtonProps } from '../../ui/button'
import { useRunView } from '../use-run'
import { useSelection } from '../use-selection'

export function ForkButton({ brief, ...props }: { brief: Brief } & ButtonProps) {
  const { showFork } = useSelection()
  if (useRunView().state.start.evalCase) return null
  const from = forkableOf(brief)
  return (
    <Button
      icon={GitBranch}
      needs="build"
      tooltip={`Run again from ${from.node.name}, keeping what came before`}
      onClick={() => showFork(from.id)}
      {...props}
    />
  )
}
