"""From a trainer's prompt to the question that it poses.

    prompt --turns--> who says what --conversation--> the text that bears on the last question
                                    --asides--> that text without its remarks to the assistant

Leaving text out can change the answer, so whatever might matter is kept, even if the grammar then refuses it.
"""
