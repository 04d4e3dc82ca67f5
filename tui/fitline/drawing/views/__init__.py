"""One module for each view. `catalogue.py` lists them."""
