"""From a trainer's prompt to the question that it poses.

`turns` and `examples` find who says what, `conversation` chooses the turns that bear on the last question
by the signs in `follow_ups`, and `asides` reads them past their remarks to the assistant.

Leaving text out can change the answer, so whatever might matter is kept, even if the grammar then refuses it.
"""
