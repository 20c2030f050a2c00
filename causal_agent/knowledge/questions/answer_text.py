"""An answer for people, in text that also reads as Markdown."""

from collections.abc import Iterator

from causal_agent.knowledge.questions.answers import Answer, Chain, Citation, Link, Period, counted

_ARROWS = {"causes": "->", "prevents": "-[prevents or reduces]->", "motivates": "-[is the aim of]->"}


def answer_text(answer: Answer) -> str:
    blocks = ["\n".join([answer.explanation, *answer.notes])]
    sections = {"Causes": answer.causes, "Effects": answer.effects, "Denied": answer.denied}
    for heading, links in sections.items():
        if links:
            blocks.append("\n".join([f"{heading}:", *(line for link in links for line in _link(link, ""))]))
    blocks += ("\n".join(_chain(number, chain)) for number, chain in enumerate(answer.chains, 1))
    blocks.append("\n".join(line for period in answer.periods for line in _period(period)))
    return "\n\n".join(filter(None, [*blocks, answer.notice]))


def _link(link: Link, indent: str) -> Iterator[str]:
    counts = [counted(link.weight, "sentence")] if link.weight else []
    if link.possible and link.relation != "motivates":
        counts.append(f"{link.possible} only possible")
    if link.denials:
        counts.append(f"denied by {link.denials}")
    yield f"{indent}- {link.cause} {_ARROWS[link.relation]} {link.effect} ({', '.join(counts)})"
    for citation in link.evidence + link.denied_by:
        yield f"{indent}  - {_citation(citation, link.relation)}"


def _citation(citation: Citation, relation: str) -> str:
    mark = "Denial: " if citation.negated else "Possible: " * (citation.possible and relation != "motivates")
    origin = filter(None, [str(citation.date or "undated"), citation.title, citation.source])
    return f'{mark}"{citation.sentence}" [{"; ".join(origin)}]'


def _chain(number: int, chain: Chain) -> Iterator[str]:
    way = "leads to" if chain.sign > 0 else "works against"
    yield f"{number}. {chain.start} {way} {chain.end}, in {counted(len(chain.steps), 'step')}"
    for step in chain.steps:
        yield from _link(step, "   ")


def _period(period: Period) -> Iterator[str]:
    if period.per_thousand is None:
        return
    moves = "".join(
        f", {count} {way}" for way, count in [("rising", period.rising), ("falling", period.falling)] if count
    )
    share = f"{period.sentences:,} of {period.all_sentences:,}"
    yield f"- {period.period}: {period.per_thousand:.1f} ({share}{moves})"
    for link in period.links[:1]:
        yield from _link(link, "  ")
