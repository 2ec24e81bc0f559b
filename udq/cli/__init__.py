"""The command line."""

import gc
import os

# Batches already keep every core busy, and BLAS threads would only spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Importing makes many objects and no garbage. `main` turns the collector on again.
gc.disable()
