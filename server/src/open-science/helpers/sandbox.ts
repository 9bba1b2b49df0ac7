// What Open-Science allows a helper, as data.
import { MiB } from '../../core/phrases'

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/))

export const MAX_HELPER_BYTES = MiB
export const MAX_BYTES_OF_ALL_HELPERS = 4 * MiB

/** The ids that the app's own Skills have taken. */
export const BUILT_IN_HELPERS = words('docx-generation figure-composer figure-style paper-narrative')

/** Their submodules are not allowed. */
export const ALLOWED_MODULES = words(
  'collections datetime decimal fractions functools itertools json math re statistics',
)

export const ALLOWED_BUILT_INS = words(`
  abs all any bool bytes callable dict enumerate Exception float int isinstance len list map max min object range repr
  reversed set slice sorted str sum tuple ValueError zip`)

/** The names that a Python module can otherwise count on. */
export const WITHHELD_BUILT_INS = words(`
  __file__ aiter anext ascii bin breakpoint bytearray chr classmethod compile complex delattr dir divmod eval exec exit
  filter format frozenset getattr globals hasattr hash help hex id input issubclass iter locals memoryview next oct open
  ord pow print property quit round setattr staticmethod super type vars Ellipsis NotImplemented
  ArithmeticError AssertionError AttributeError BaseException ConnectionError DeprecationWarning EOFError
  FileExistsError FileNotFoundError FutureWarning ImportError IndexError IOError KeyboardInterrupt KeyError LookupError
  MemoryError ModuleNotFoundError NameError NotImplementedError OSError OverflowError PermissionError RecursionError
  RuntimeError RuntimeWarning StopIteration SyntaxError SystemExit TimeoutError TypeError UnicodeDecodeError
  UnicodeError UserWarning Warning ZeroDivisionError`)
