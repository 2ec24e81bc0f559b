"""What the shell offers. A path may be a glob or a URL, so it has no type by which click would complete it."""

import click
lazy from click.shell_completion import CompletionItem

from udq.search.stored import stored_patterns


def files(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def patterns_or_files(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    known = (CompletionItem(f"@{one.name}", help=one.description) for one in stored_patterns())
    fitting = [one for one in known if one.value.startswith(typed)] if typed.startswith("@") else []
    return fitting or files(context, parameter, typed)
