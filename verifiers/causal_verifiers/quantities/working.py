"""Shows how an amount was worked out: in words for a person, and as steps for a program."""

from __future__ import annotations

from fractions import Fraction

from causal_verifiers.errors import Undetermined
from causal_verifiers.quantities.amounts import IMPOSSIBLE, Amount, Estimate, bounds
from causal_verifiers.quantities.polynomial import Polynomial, Range, Value, unknowns_in
from causal_verifiers.quantities.stated import BY_GRAPH

_LONGEST_SPOKEN_STEP = 400  # characters; a longer formula is left to the certificate
_MOST_SPOKEN = 8
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}


def write_number(value: Value) -> str:
    return "?" if isinstance(value, Polynomial) else f"{float(value):.6g}"


def write_range(span: Range) -> str:
    return f"{'strictly ' if span.open else ''}between {write_number(span.low)} and {write_number(span.high)}"


class Working:
    """The steps that lead to an amount, each after those that it uses."""

    def __init__(self, amount: Amount, quantity: str) -> None:
        if amount.operation != "step":
            amount = amount.called(None, "")
        self._quantity = quantity
        self._stated: dict[str, str] = {}
        self._steps: list[Amount] = []
        seen: set[object] = set()
        pending = [(amount, False)]
        while pending:
            current, finished = pending.pop()
            key = (str(current.name), current.rule) if current.name else id(current)
            if finished:
                self._steps.append(current)
            elif key not in seen:
                seen.add(key)
                if current.operation == "stated":
                    self._stated[str(current.name)] = _exactly(current.value)
                elif current.operation == "step":
                    pending.append((current, True))
                pending += ((part, False) for part in reversed(current.parts))

    def certificate(self) -> dict[str, object]:
        steps = [
            {
                "quantity": self._name(step),
                "rule": step.rule or "definition",
                "formula": _write(step.parts[0], "names"),
                "arithmetic": _write(step.parts[0], "exact"),
                "value": _exactly(step.value),
            }
            for step in self._steps
        ]
        return {"kind": "calculation", "stated": self._stated, "steps": steps}

    def explanation(self) -> str:
        """Complements go without saying, and a long working is cut to its last steps."""
        *earlier, last = self._steps
        spoken = [step for step in earlier if step.rule != "the complement"]
        opening = ["The certificate has the earlier steps."] if len(spoken) > _MOST_SPOKEN else []
        return " ".join(opening + [self._sentence(step) for step in (*spoken[-_MOST_SPOKEN:], last)])

    def _name(self, step: Amount) -> str:
        return self._quantity if step.name is None else str(step.name)

    def _sentence(self, step: Amount) -> str:
        name, body = self._name(step), step.parts[0]
        if body is IMPOSSIBLE and step.name is None:  # the rule is a reason in full
            return f"{step.rule}, so {name} is {write_number(step.value)}."
        if body.operation == "stated" and str(body.name) == name:
            return f"{name} is stated to be {write_number(step.value)}."
        sides = [name, _write(body, "names"), _write(body, "rounded"), write_number(step.value)]
        if len(sides[1]) > _LONGEST_SPOKEN_STEP:
            sides = [name, sides[-1]]
        equation = " = ".join(side for side in dict.fromkeys(sides) if side != "?")
        if not step.rule:
            return f"So {equation}." if len(self._steps) > 1 else f"{_capital(equation)}."
        return f"{'In this graph' if step.rule == BY_GRAPH else f'By {step.rule}'}, {equation}."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _exactly(value: Value) -> str:
    if isinstance(value, Polynomial):
        return "?"
    return write_number(value) if Fraction(write_number(value)) == value else str(value)


def _write(amount: Amount, style: str, context: int = 0) -> str:
    """One step's formula. It stops at named parts, so its depth does not grow with the problem."""
    operation = amount.operation
    if operation in ("max", "min"):
        return f"{operation}({', '.join(_write(part, style) for part in amount.parts)})"
    if operation not in _PRECEDENCE:
        if style == "names" and amount.name is not None:
            return str(amount.name)
        if operation == "step" and amount.name is None:
            return _write(amount.parts[0], style, context)
        text = _exactly(amount.value) if style == "exact" else write_number(amount.value)
        return f"({text})" if context and (text.startswith("-") or "/" in text) else text
    level = _PRECEDENCE[operation]
    first, *rest = amount.parts
    written = [
        _write(first, style, level),
        *(_write(part, style, level + (operation in "-/")) for part in rest),
    ]
    text = f" {'×' if operation == '*' and style != 'exact' else operation} ".join(written)
    return f"({text})" if level < context else text


def why_open(amounts: Estimate, quantity: str) -> Undetermined:
    """Names the missing numbers, or the reason why no numbers would do, and gives the bounds."""
    span = bounds(amounts)
    limits = {"bounds": [float(span.low), float(span.high)]}
    narrowed = f" {_capital(quantity)} lies {write_range(span)}." if span.high - span.low < 1 else ""
    unknowns = unknowns_in(amounts[0].value)
    if obstacle := next((unknown.obstacle for unknown in unknowns if unknown.obstacle), None):
        refusal = obstacle()
        return Undetermined(f"{refusal}{narrowed}", {"kind": "not_identified"} | refusal.certificate | limits)
    missing = sorted({str(term) for unknown in unknowns for term in unknown.needs})
    if not missing:
        message = f"{_capital(quantity)} is conditional on a case that has probability 0."
        return Undetermined(message, {"kind": "no_positivity"} | limits)
    listed = ", ".join(missing[:_MOST_SPOKEN]) + (" and more" if len(missing) > _MOST_SPOKEN else "")
    return Undetermined(
        f"{_capital(quantity)} needs {listed}, which the premises do not give.{narrowed}",
        {"kind": "missing_numbers", "missing": missing} | limits,
    )
