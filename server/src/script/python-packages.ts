import { lazy } from '../core/lazy'

// Python 3.11's `sys.stdlib_module_names` without its private modules, and the modules that 3.14 adds.
const STANDARD_MODULES = `
__future__ __main__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit
audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv
ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno
faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob
graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools
json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib
msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib
pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace
traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave
weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo
`

const standardModules = lazy(() => new Set(STANDARD_MODULES.trim().split(/\s+/)))

/** `root` is the first part of a module's name. */
export const isStandardModule = (root: string): boolean => standardModules().has(root)

/** Modules that are also published under their own names, for versions of Python that lack them. */
export const hasBackport = (root: string): boolean =>
  /^(?:argparse|asyncio|configparser|contextvars|dataclasses|importlib|ipaddress|pathlib|statistics|typing|uuid|wsgiref)$/.test(
    root,
  )

/** Modules that Python 3.12 or 3.13 dropped, and that a script may therefore have to install. */
export const wasRemoved = (root: string): boolean =>
  /^(?:aifc|asyn(?:chat|core)|audioop|cgi(?:tb)?|chunk|crypt|distutils|imghdr|imp|lib2to3|mailcap|msilib|nis|nntplib|ossaudiodev|pipes|smtpd|sndhdr|spwd|sunau|telnetlib|uu|xdrlib)$/.test(
    root,
  )

/** Import names that differ from the name to install by more than letter case, `_` and `-`. */
const DISTRIBUTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    allel: 'scikit-allel',
    attr: 'attrs',
    Bio: 'biopython',
    BCBio: 'bcbio-gff',
    biom: 'biom-format',
    bs4: 'beautifulsoup4',
    cairo: 'pycairo',
    community: 'python-louvain',
    Crypto: 'pycryptodome',
    cv2: 'opencv-python',
    dateutil: 'python-dateutil',
    docx: 'python-docx',
    dotenv: 'python-dotenv',
    faiss: 'faiss-cpu',
    fitz: 'pymupdf',
    frontmatter: 'python-frontmatter',
    git: 'GitPython',
    github: 'PyGithub',
    googleapiclient: 'google-api-python-client',
    imblearn: 'imbalanced-learn',
    jose: 'python-jose',
    jwt: 'PyJWT',
    libsbml: 'python-libsbml',
    magic: 'python-magic',
    mpl_toolkits: 'matplotlib',
    MySQLdb: 'mysqlclient',
    nacl: 'PyNaCl',
    odf: 'odfpy',
    OpenGL: 'PyOpenGL',
    OpenSSL: 'pyOpenSSL',
    osgeo: 'GDAL',
    ot: 'POT',
    pdfminer: 'pdfminer.six',
    PIL: 'pillow',
    pkg_resources: 'setuptools',
    pptx: 'python-pptx',
    pylab: 'matplotlib',
    pywt: 'PyWavelets',
    scvi: 'scvi-tools',
    serial: 'pyserial',
    skbio: 'scikit-bio',
    skimage: 'scikit-image',
    sklearn: 'scikit-learn',
    skmisc: 'scikit-misc',
    skopt: 'scikit-optimize',
    sksurv: 'scikit-survival',
    slugify: 'python-slugify',
    speech_recognition: 'SpeechRecognition',
    tdc: 'PyTDC',
    umap: 'umap-learn',
    usb: 'pyusb',
    vcf: 'PyVCF3',
    websocket: 'websocket-client',
    whisper: 'openai-whisper',
    win32api: 'pywin32',
    win32com: 'pywin32',
    wx: 'wxPython',
    yaml: 'PyYAML',
    zmq: 'pyzmq',
  }),
)

/** What to install for `import root`. Most packages are installed under the name that they are imported by. */
export const distributionOf = (root: string): string => DISTRIBUTIONS.get(root) ?? root

/** The spelling in which pip compares names. */
export const normalizeDistribution = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-')

/** These are also the names of packages that people mean to install, or that install the right one. */
const ALSO_PUBLISHED = new Set([
  'attr',
  'Bio',
  'bs4',
  'dotenv',
  'faiss',
  'frontmatter',
  'github',
  'imblearn',
  'jose',
  'jwt',
  'pdfminer',
  'scvi',
  'slugify',
  'whisper',
  'zmq',
])

const byRequirement = lazy(
  () =>
    new Map(
      [...DISTRIBUTIONS.keys()].flatMap((root) =>
        ALSO_PUBLISHED.has(root) ? [] : [[normalizeDistribution(root), root]],
      ),
    ),
)

/** The import name that a requirement spells, where asking for that name does not install the package. */
export const importNameSpelt = (requirement: string): string | undefined =>
  byRequirement().get(normalizeDistribution(requirement))
