# build.sh copies this beside the pages that it gathers.
site_name: Amble
docs_dir: pages
site_dir: site
use_directory_urls: false
strict: true
theme:
  name: readthedocs
  navigation_depth: 2
  highlightjs: false # it would come from another site
markdown_extensions:
  - codehilite: { noclasses: true, guess_lang: false }
extra_css: [style.css]
nav:
  - Amble: README.md
  - Start:
      - docs/tutorial.md
      - docs/tutorial-online.md
      - docs/install.md
      - docs/troubleshooting.md
      - docs/glossary.md
      - docs/migrating.md
  - Characters:
      - docs/walker.md
      - docs/mover.md
      - docs/custom-moves.md
      - docs/smoothing.md
      - docs/crowds.md
      - docs/2d.md
  - Worlds:
      - docs/shapes.md
      - docs/voxels.md
      - docs/moving.md
      - docs/queries.md
      - docs/streaming.md
      - docs/host-engine.md
  - Networks:
      - docs/determinism.md
      - docs/rollback.md
  - Other languages:
      - docs/godot.md
      - bindings/csharp/README.md
      - bindings/rust/amble/README.md
      - docs/javascript.md
      - docs/web-engines.md
  - Tools:
      - docs/playground.md
      - docs/explore.md
      - docs/scenes.md
      - docs/levels.md
  - Reference:
      - The C reference: reference/index.html
      - names.md
      - docs/promises.md
      - docs/limits.md
      - docs/performance.md
      - docs/architecture.md
      - CHANGELOG.md
