import { load } from 'js-yaml'
import { expect, it } from 'vitest'
import { environmentText } from '../../server/src/inspection/environment'
import { FAKE_TOKEN } from '../support/samples'
import { fenced, inspect, needsOf } from './support'

it.each([
  [
    'a.py',
    'import os, cv2\nfrom sklearn.svm import SVC\nfrom . import b\nimport a',
    ['python opencv-python', 'python scikit-learn'],
  ],
  [
    'a.py',
    '"""\nimport torch\nSee https://docs.lab.org and os.environ["A_KEY"].\n"""\n# https://other.org\nx = "import jax"',
    [],
  ],
  [
    'a.py',
    'from google.cloud import storage\nimport google.generativeai',
    ['python google-cloud-storage', 'python google-generativeai'],
  ],
  ['a.py', 'a = os.getenv("A_KEY")\nos.environ["SET"] = "1"\nb = os.environ.get("HOME")', ['variable A_KEY']],
  [
    'a.py',
    'cmd = ["bwa", "mem", x]\nsubprocess.run(cmd)\nos.system(f"samtools view {x} | head")',
    ['program bwa', 'program samtools'],
  ],
  ['a.py', 'subprocess.run([sys.executable, "b.py"])\nu = f"https://{host}/a"\nn = "http://www.w3.org/2000/svg"', []],
  [
    'a.R',
    'suppressMessages(library(limma))\nrequireNamespace("sva")\nstats::sd(dplyr::pull(x)) # tidyr::gather',
    ['r dplyr', 'r limma', 'r sva'],
  ],
  ['a.R', 'for (p in ps) library(pkg, character.only = TRUE)\nmessage("use foo::bar or library(baz)")', []],
  ['a.R', 'system2("bedtools", args)\nSys.getenv("ORCID_ID")', ['program bedtools', 'variable ORCID_ID']],
  [
    'a.mjs',
    'import fs from "node:fs"\nimport a from "@lab/kit/x"\nconst b = require("sharp"), c = require("./c")\n// import "gone"\nprocess.env.LAB_KEY',
    ['node @lab/kit', 'node sharp', 'variable LAB_KEY'],
  ],
  [
    'run',
    '#!/usr/bin/env bash\nOUT=x\nstep() { :; }\nstep\ntime blastn -out "$OUT" -db "$BLASTDB" | jq . # fastqc',
    ['program blastn', 'program jq', 'variable BLASTDB'],
  ],
  [
    'a.sh',
    'KEY="${KEY:-none}"\necho "See https://docs.lab.org"\ncurl "https://api.lab.org/$KEY"',
    ['program curl', 'variable KEY', 'host api.lab.org'],
  ],
])('reads %s: %#', (path, code, needs) => {
  expect(needsOf({ [path]: code })).toEqual(needs)
})

it('reads fenced code, and passes over prose, output and blocks with no label', () => {
  const body = `See https://journal.org.\n\n${fenced('console', '$ fastqc a.fq\nStarted analysis of a.fq\nwrote 3 files')}${fenced('', 'import torch')}`
  expect(needsOf(body)).toEqual(['program fastqc'])
})

it('marks what no list and no install command declares', () => {
  const { needs } = inspect({
    'a.py': 'import numpy, yaml, scipy, anndata\n',
    'requirements.txt': 'NumPy>=1.26\n',
    'pyproject.toml': 'dependencies = ["pyyaml"]',
    'README.md': fenced('sh', 'pip install -r requirements.txt "anndata>=0.9" --index-url x'),
  })
  const packages = needs.filter(({ kind }) => kind === 'python')
  expect(packages.map(({ name, declared, versions }) => [name, declared, versions])).toEqual([
    ['anndata', true, '>=0.9'],
    ['numpy', true, '>=1.26'],
    ['PyYAML', true, undefined],
    ['scipy', false, undefined],
  ])
})

it('says once what the needs mean in Open-Science', () => {
  const code =
    'import numpy, scipy\nos.getenv("A_KEY")\nget("https://eutils.ncbi.nlm.nih.gov")\nget("https://api.lab.org")'
  expect(inspect({ 'a.py': code }).inOpenScience).toEqual([
    expect.stringMatching(/blocks pip install.*2 packages/),
    expect.stringMatching(/A_KEY will not be set/),
    expect.stringMatching(/a question for api\.lab\.org\.$/),
  ])
})

it('never gives a token as a name', () => {
  const said = JSON.stringify(
    inspect({ 'a.sh': `${FAKE_TOKEN} x\npip install ${FAKE_TOKEN}\nsudo login ${FAKE_TOKEN}` }),
  )
  expect(said.toLowerCase()).not.toContain(FAKE_TOKEN.slice(4, 20).toLowerCase())
})

it('writes the packages as a requirements.txt or a conda environment', () => {
  const found = inspect({
    'a.py': 'import numpy, cv2',
    'requirements.txt': 'numpy>=1.26',
    'b.R': 'library(DESeq2); library(readr)',
  })
  const report = { packages: [found], needs: found.needs }
  expect(
    environmentText(report, 'requirements')
      .split('\n')
      .filter((line) => /^\w/.test(line)),
  ).toEqual(['numpy>=1.26', 'opencv-python'])
  expect(load(environmentText(report, 'conda'))).toEqual({
    name: 'count',
    channels: ['conda-forge', 'bioconda'],
    dependencies: [
      'r-base',
      'bioconductor-deseq2',
      'r-readr',
      'python',
      'pip',
      { pip: ['numpy>=1.26', 'opencv-python'] },
    ],
  })
})

it('takes what an install command says of a package: that conda has it, its version, and its build', () => {
  const commands = 'conda install -c bioconda pysam bwa bioconductor-deseq2\npip install numpy==1.26'
  const { needs } = inspect({
    'README.md': fenced('sh', commands),
    'requirements.txt': 'opencv-python-headless>=4\n',
    'a.py': 'import cv2, numpy, pysam',
    'a.R': 'library(DESeq2)',
  })
  expect(needs.filter(({ kind }) => kind !== 'program')).toMatchObject([
    { name: 'numpy', declared: true, versions: '==1.26' },
    { name: 'opencv-python-headless', declared: true, versions: '>=4' },
    { name: 'pysam', declared: true },
    { name: 'DESeq2', declared: true },
  ])
})

it("does not take sudo's user for a program", () => {
  expect(needsOf(fenced('sh', 'sudo -u postgres psql lab'))).toEqual(['program psql'])
})

it.each([
  ['python', 'Install it with `pip install scanpy`.'],
  ['python', fenced('', '$ uv pip install -U \\\n  "scanpy[leiden]>=1.9" # or newer')],
  ['python', fenced('powershell', 'py -m pip install scanpy')],
  ['python', fenced('python', '!pip install scanpy')],
  ['r', 'Run `install.packages("vegan")` once.'],
  ['r', fenced('sh', `Rscript -e 'install.packages(c("ape", "vegan"))'`)],
  ['r', fenced('r', 'remotes::install_github("vegandevs/vegan@v2")')],
])('counts a %s package as declared by %j', (kind, text) => {
  const { needs } = inspect({ 'README.md': text, 'a.py': 'import scanpy', 'a.R': 'library(vegan)' })
  expect(needs.filter(({ declared }) => declared).map(({ name }) => name)).toEqual([kind === 'r' ? 'vegan' : 'scanpy'])
})

it('takes neither a need nor a version from a command that a sentence mentions', () => {
  const { needs } = inspect({ 'README.md': 'If it fails, `pip install numpy==1.20 torch`.', 'a.py': 'import numpy' })
  expect(needs).toMatchObject([{ name: 'numpy', declared: true, versions: undefined }])
})

it.each([
  ['import RNA, ee, primer3', '', ['earthengine-api', 'primer3-py', 'ViennaRNA']],
  ['from omero.gateway import BlitzGateway', 'omero-py', ['omero-py']],
  ['import cupy\nfrom cupyx.scipy import sparse', 'cupy-cuda12x', ['cupy-cuda12x']],
  ['import cuda.tile, odc.stac\nfrom google.protobuf import any_pb2', '', ['cuda-tile', 'odc-stac', 'protobuf']],
  [
    'from opentelemetry import trace, metrics\nimport opentelemetry.sdk',
    '',
    ['opentelemetry-api', 'opentelemetry-sdk'],
  ],
  ['import plates', 'plates-py', ['plates-py']],
  ['import plates, platespy', 'platespy', ['plates', 'platespy']],
  ['import polars', 'polars-bio', ['polars', 'polars-bio']],
  ['import esm', 'fair-esm', ['fair-esm']],
  ['import esm', '', ['esm']],
])('lists each package of %j once, where %j is installed', (code, installed, names) => {
  const { needs } = inspect({ 'a.py': code, 'setup.sh': `pip install ${installed}` })
  expect(needs.filter(({ kind }) => kind === 'python').map(({ name }) => name)).toEqual(names)
})

it("takes a module's package from requirements.txt, but not from conda, whose names differ", () => {
  const files = {
    'a.py': 'import plates, redis',
    'requirements.txt': 'python-plates>=2',
    'environment.yml': '- redis-py',
  }
  expect(inspect(files).needs).toMatchObject([
    { name: 'python-plates', declared: true, versions: '>=2' },
    { name: 'redis' },
  ])
})

it.each([
  ['from subprocess import run\nrun(["bwa", "mem"])', ['program bwa']],
  ['import subprocess as sp\ncmd = ["bwa"]\nsp.check_call(cmd)', ['program bwa']],
  ['from subprocess import PIPE, Popen as start\nstart("bwa mem", stdout=PIPE)', ['program bwa']],
  ['from os import system\nfrom shutil import which\nsystem("bwa mem")\nwhich("jq")', ['program bwa', 'program jq']],
  ['from subprocess import run\nagent.run("summarise it")\nrerun("plot all")', []],
  ['import subprocess\nrun("summarise it")', []],
])('finds a program under the name that %j gives its starter', (code, needs) => {
  expect(needsOf({ 'a.py': code })).toEqual(needs)
})

it('keeps what requirements.txt says of a package, also in UTF-16, and names what no script imports', () => {
  const lines = [
    'scanpy[leiden]==1.9.6',
    'pywin32==306; sys_platform == "win32"',
    'labtools @ git+https://github.com/lab/labtools.git@v1#subdirectory=py',
    'numpy==1.24; python_version < "3.9"',
    'numpy==2.0; python_version >= "3.9"',
  ]
  const listed = [...lines, 'torch==2.1.0+cu118', 'scipy==1.11.4 \\\n  --hash=sha256:0a1b', 'openpyxl==3.1.2'].join(
    '\r\n',
  )
  const inspected = inspect({
    'a.py': 'import scanpy, torch, win32api, labtools, scipy, numpy',
    'requirements.txt': Buffer.from(`\uFEFF${listed}\r\n`, 'utf16le'),
  })
  const report = { needs: inspected.needs, packages: [inspected] }
  const expected = expect.arrayContaining([...lines, 'torch==2.1.0', 'scipy==1.11.4'])
  expect(environmentText(report, 'requirements').split('\n')).toEqual(expected)
  expect(load(environmentText(report, 'conda')).dependencies.at(-1).pip).toEqual(expected)
  expect(environmentText(report, 'requirements')).toMatch(/^#.* openpyxl==3\.1\.2$/m)
})

it.each([
  'git+https://me:plover@81@lab.example/x',
  'ftp://me:plover@lab.example/x',
  'https://lab.example/x?sig=plover',
  'https://lab.example/plover/x.whl',
])('passes on nothing of the address %s', (address) => {
  const inspected = inspect({ 'a.py': 'import lab', 'requirements.txt': `lab @ ${address}\nunused @ ${address}` })
  const text = environmentText({ needs: inspected.needs, packages: [inspected] }, 'requirements')
  expect(text).toContain('\nlab @ <an address')
  expect(text).not.toContain('lab.example')
})

it.each([
  ['source "$(dirname "$0")/common.sh"\n', ['program samtools']],
  ['source .venv/bin/activate\n', ['program log_info', 'program samtools', 'variable OUTDIR']],
])('counts the names of another script as its own only where it sources one (%#)', (start, needs) => {
  const common = 'OUTDIR=out\nlog_info() { echo "$1"; }\n'
  expect(needsOf({ 'common.sh': common, 'run.sh': `${start}log_info go\nsamtools sort "$OUTDIR"` })).toEqual(needs)
})
