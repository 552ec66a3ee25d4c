'use client'

import { Keyboard, Plus, Search, SunMoon } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState } from 'react'
import { flushSync } from 'react-dom'
import { NEW_TREE, useCreateTree } from '../trees/use-create-tree'
import { IconButton } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { CommandPalette } from './command-palette'
import { useCommands } from './commands'
import { PAGES } from './navigation'
import { ShortcutSheet } from './shortcut-sheet'
import { useShortcuts } from './use-shortcuts'
import { useThemeToggle } from './use-theme-toggle'

/** The commands that every page has, with their buttons and dialogs. */
export function GlobalCommands() {
  const router = useRouter()
  const toggleTheme = useThemeToggle()
  const { create } = useCreateTree()
  const [dialog, setDialog] = useState<'palette' | 'shortcuts'>()
  const close = () => setDialog(undefined)
  const openPalette = () => setDialog('palette')
  const openShortcuts = () => setDialog('shortcuts')

  useShortcuts()
  useCommands('General', [
    { title: 'New tree', icon: Plus, needs: 'build', run: () => create(NEW_TREE) },
    { title: 'Switch between light and dark theme', icon: SunMoon, run: toggleTheme },
    { title: 'Keyboard shortcuts', icon: Keyboard, shortcut: '?', run: openShortcuts },
    { title: 'Command palette', shortcut: 'mod+k', whileTyping: true, unlisted: true, run: openPalette },
  ])
  useCommands(
    'Go to',
    PAGES.map(({ href, label, icon, shortcut }) => ({ title: label, icon, shortcut, run: () => router.push(href) })),
  )

  return (
    <>
      <IconButton icon={Search} label="Command palette" shortcut="mod+k" onClick={openPalette} />
      <IconButton icon={SunMoon} label="Switch theme" onClick={toggleTheme} />
      <IconButton
        icon={Keyboard}
        label="Keyboard shortcuts"
        shortcut="?"
        onClick={openShortcuts}
        className="max-sm:hidden"
      />
      <Dialog bare title="Command palette" open={dialog === 'palette'} onOpenChange={close} className="max-w-xl">
        <CommandPalette
          onChoose={(command) => {
            flushSync(close)
            // Once the palette has handed focus back, so that the command may move it.
            setTimeout(() => command.run?.())
          }}
        />
      </Dialog>
      <Dialog title="Keyboard shortcuts" open={dialog === 'shortcuts'} onOpenChange={close} className="max-w-2xl">
        <ShortcutSheet />
      </Dialog>
    </>
  )
}
