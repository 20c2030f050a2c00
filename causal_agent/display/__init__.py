"""Answers and premises as plain text, which the terminal, the chat, the tools and the page share."""
