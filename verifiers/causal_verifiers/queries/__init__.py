"""The kinds of question. Importing a module here registers its query types."""
