"""Times clauses beside treesearch-ud's search for the verb alone: python -m benchmarks.speed DATA --peer PYTHON"""

import tempfile
from pathlib import Path

from benchmarks import timing

EXAMPLES = Path(__file__).parent.parent / "examples/corpus"
# Each pattern, and the verb that the peer searches for with a subject and an object in the tree.
CASES = {
    "nsubj acquire dobj": 'lemma="acquire"',
    "nsubj destroy dobj": 'lemma="destroy"',
    "nsubj use dobj": 'lemma="use"',
    "?s nsubj V dobj ?o": 'upos="VERB"',
}


def main() -> None:
    arguments = timing.parse_arguments(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"{timing.write_corpus(arguments.data, timing.ENGLISH, folder, arguments.words):,} words\n")
        timing.print_header("Pattern", "Matches", "Seconds", "Peak MB", "Peer's matches", "Peer's seconds", "Speed")
        for pattern, verb in CASES.items():
            query = f"MATCH {{ V [{verb}]; S []; O []; V -[nsubj]-> S; V -[obj]-> O; }}"
            commands = [timing.udq_command(pattern, folder), timing.peer_command(arguments.peer, query, folder)]
            ours, theirs = timing.median_runs(commands, arguments.repeats)
            timing.print_row(
                f"`{pattern}`",
                *(f"{int(ours.output):,}", f"{ours.seconds:.2f}", f"{ours.megabytes:.0f}"),
                *(f"{int(theirs.output):,}", f"{theirs.seconds:.2f}", f"{theirs.seconds / ours.seconds:.1f}x"),
            )
    [small] = timing.median_runs([timing.udq_command("nsubj acquire dobj", EXAMPLES)], arguments.repeats)
    print(f"\nThe example corpus: {small.seconds:.2f} seconds")


if __name__ == "__main__":
    main()
