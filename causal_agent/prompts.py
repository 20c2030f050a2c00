"""Fills in the templates of prompts/, which are installed as the package `causal_prompts`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader("causal_prompts", ""), undefined=StrictUndefined, trim_blocks=True
)


def render_prompt(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.jinja").render(values).strip()
