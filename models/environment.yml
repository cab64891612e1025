# The Python environment of `make model`. Other versions work, but may give other weights.
channels: [conda-forge]
dependencies:
  - python=3.13
  - pytorch-cpu=2.10
  - numpy=2.5
  - pillow=12.3
  - py-opencv=4.13=headless*
