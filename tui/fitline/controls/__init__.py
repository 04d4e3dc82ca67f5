"""What the keys do. No Textual here."""
