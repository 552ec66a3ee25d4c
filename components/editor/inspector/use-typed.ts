import type { FocusEvent, KeyboardEvent, SyntheticEvent } from 'react'
import type { TreeEdit } from '@/server/core/tree/edit/tree-edit'
import { TreelineError } from '@/server/core/treeline-error'
import type { TextChange } from '../../ui/textarea'
import { useDocument, useEditor } from '../editor'

export function refuse(problem: string): never {
  throw new TreelineError('bad-input', problem)
}

/**
 * Ties a text box to a setting. `toEdit` may `refuse` what was typed: it then stays in the box with its problem,
 * also after a visit to another node, until it is mended or, in a one-line box, Escape gives it up.
 */
export function useTyped(field: string, written: string, toEdit: (typed: string) => TreeEdit) {
  const { document } = useEditor()
  const typed = useDocument((state) => state.typed.get(field))
  return {
    error: typed?.problem && `Not saved. ${typed.problem}`,
    box: {
      value: typed?.text ?? written,
      onChange({ target: { value } }: TextChange) {
        document.type(field, () => [toEdit(value)], value)
      },
      // Several lines stay as typed: spelling them anew could move whatever is being clicked.
      onBlur: (event: FocusEvent) => (isOneLine(event) ? document.leave(field) : document.settle()),
      onKeyDown(event: KeyboardEvent) {
        if (event.key === 'Escape' && isOneLine(event)) document.forgetTyped((each) => each === field)
        // Refused text is not in the file, so undo is the text box's own.
        if (typed?.problem && event.key.toLowerCase() === 'z') event.stopPropagation()
      },
    },
  }
}

function isOneLine({ target }: SyntheticEvent): boolean {
  return target instanceof HTMLInputElement
}
