"""`udq serve`: a page and a JSON API over one corpus."""
