import type { DecodedText } from '../core/source-text'
import { BYTE_ORDER_MARK, MemoryFile, type TreeFile } from './tree-file'

/** An editor's text for a file. The editor hides how the file is encoded, and will save it the same way again. */
export class BufferFile extends MemoryFile {
  readonly #saved: DecodedText

  constructor(text: string, saved: TreeFile) {
    const decoded = saved.decode()
    super(decoded.byteOrderMark && !text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK + text : text, saved.executable)
    this.#saved = decoded
  }

  override decode(): DecodedText {
    return { ...super.decode(), encoding: this.#saved.encoding, obstacle: this.#saved.obstacle }
  }
}
