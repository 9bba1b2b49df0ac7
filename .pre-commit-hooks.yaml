- id: skillwright
  name: Skillwright
  description: Reports what importing each Skill, Specialist and Connector template will do.
  entry: skillwright check
  language: node
  # A deleted or renamed file can break a package whose own files did not change.
  pass_filenames: false
  always_run: true
