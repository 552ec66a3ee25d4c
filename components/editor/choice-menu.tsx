import { type ComponentProps, useRef } from 'react'
import { type Command, shortcutsOf } from '../shell/commands'
import { DropdownMenu, MenuItem } from '../ui/dropdown-menu'

type Choice = Command & { help?: string; alsoBy?: string }

/** A menu whose choice runs once it has closed and handed the focus back, so that the choice may move the focus. */
export function ChoiceMenu({ choices, ...menu }: { choices: Choice[] } & ComponentProps<typeof DropdownMenu>) {
  const chosen = useRef<Choice>(undefined)
  return (
    <DropdownMenu
      {...menu}
      onCloseAutoFocus={() => {
        const choice = chosen.current
        chosen.current = undefined
        queueMicrotask(() => choice?.run?.())
      }}
      // React would pass it on to the card that holds the menu.
      onClick={(event) => event.stopPropagation()}
    >
      {choices.map((choice) => (
        <MenuItem
          key={choice.title}
          icon={choice.icon}
          needs={choice.needs}
          shortcut={shortcutsOf(choice)[0] ?? choice.alsoBy}
          // The press that opened the menu must not end on an item, should the page shift beneath it.
          onPointerUp={(event) => event.preventDefault()}
          onSelect={() => {
            chosen.current = choice
          }}
        >
          <span>
            {choice.title}
            {choice.help && <span className="block text-muted text-xs">{choice.help}</span>}
          </span>
        </MenuItem>
      ))}
    </DropdownMenu>
  )
}
