"""The command line."""

import gc
import os

# Batches already keep every core busy, and BLAS threads would only spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# After a closed pipe or a kill, the helper of worker processes cleans up for them, and would say so.
os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
# Importing makes many objects and no garbage. `main` turns the collector on again.
gc.disable()
