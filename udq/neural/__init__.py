"""Models of Hugging Face, one file for each thing that udq asks of them."""
