"""Where batches are worked on: this machine's cores, or a cluster."""
