"""Effects estimated from a table of data. The verifiers identify them; nothing here is a proof.

    dataset --> question --Target--> methods --Fit--> report

`methods` chooses among the estimators: `adjustment`, `dose`, `front_door`, `formula` and `instrument`.
"""
