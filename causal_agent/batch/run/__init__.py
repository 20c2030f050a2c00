"""A run: rows are answered, checked in chunks by workers, and kept in a journal. `pipeline` joins these."""
