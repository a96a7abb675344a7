- id: flipsheet-check
  name: flipsheet check
  description: Finds mistakes in sprite definitions, missing images and frames outside them.
  entry: flipsheet check
  # The whole folder, since a changed image or insert can break a file that did not change.
  args: [.]
  pass_filenames: false
  language: python
  files: (?i)\.(toml|txt|dab|sic|dabsic|ini|json|plist|xml|atlas|pack|tres|tscn|t[sm][xj]|ase|aseprite|a?png|gif|webp|jpe?g|bmp|tga|pkm|pvr|gz|ccz)$
