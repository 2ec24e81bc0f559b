"""The command line."""

import os

# Batches already keep every core busy, and BLAS threads would only spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
