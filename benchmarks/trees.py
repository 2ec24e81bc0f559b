"""Checks and times tree patterns beside treesearch-ud: python -m benchmarks.trees DATA --peer PYTHON"""

import sys
import tempfile
from pathlib import Path

from benchmarks import timing

# Each pattern, and the peer's statements for it. A second string is a block that follows its MATCH.
CASES = {
    "?v[upos=VERB] -[nsubj]-> ?s; ?v -[obj]-> ?o": ['V [upos="VERB"]; S []; O []; V -[nsubj]-> S; V -[obj]-> O;'],
    "?v[lemma=acquire|získat] -[obj]-> ?o": ["V [lemma=/acquire|získat/]; O []; V -[obj]-> O;"],
    "?v[lemma=be|být]": ["V [lemma=/be|být/];"],
    "?w[form=a] < ?n[upos=NOUN]": ['W [form="a"]; N [upos="NOUN"]; W < N;'],
    "?x[upos=INTJ|SYM]": ["X [upos=/INTJ|SYM/];"],
    "?n[upos=NOUN] -[amod]-> ?a; ?n << ?a": ['N [upos="NOUN"]; A []; N -[amod]-> A; N << A;'],
    "?n -[amod]-> ?a; ?n -[amod]-> ?b": ["N []; A []; B []; N -[amod]-> A; N -[amod]-> B;"],
    "?h -> ?d[upos=PRON]": ['H []; D [upos="PRON"]; H -> D;'],
    "?v -[obl]-> ?n -[case]-> ?p": ["V []; N []; P []; V -[obl]-> N; N -[case]-> P;"],
    "?a -[nmod]-> ?b -[nmod]-> ?c -[amod]-> ?d": [
        "A []; B []; C []; D []; A -[nmod]-> B; B -[nmod]-> C; C -[amod]-> D;"
    ],
    "?v -[nsubj:pass]-> ?s; ?v -[aux:pass]-> ?a": ["V []; S []; A []; V -[nsubj:pass]-> S; V -[aux:pass]-> A;"],
    "?v[upos=VERB]; not { ?v -[obj]-> _ }": ['V [upos="VERB"]; V !-[obj]-> _;'],
    "?v -[xcomp]-> ?x; not { ?x -[obj]-> _[upos=NOUN] }": [
        "V []; X []; V -[xcomp]-> X;",
        'EXCEPT { O [upos="NOUN"]; X -[obj]-> O; }',
    ],
    "?v -[obj]-> ?o; optional { ?o -[amod]-> ?a }": [
        "V []; O []; V -[obj]-> O;",
        "OPTIONAL { A []; O -[amod]-> A; }",
    ],
    "?v[Tense=Past] -[nsubj]-> ?s[Number=Plur]": ['V [feats.Tense="Past"]; S [feats.Number="Plur"]; V -[nsubj]-> S;'],
    "?w[form=/.*(ing|ní)/, upos!=VERB]": ['W [form=/.*(ing|ní)/ & upos!="VERB"];'],
    "?a[upos=ADP] < ?b[upos=ADJ] < ?c[upos=NOUN]": ['A [upos="ADP"]; B [upos="ADJ"]; C [upos="NOUN"]; A < B; B < C;'],
    "?a[upos=NUM] << ?b[upos=PROPN]": ['A [upos="NUM"]; B [upos="PROPN"]; A << B;'],
    "?v -[nsubj]-> ?s; ?v -[obj]-> ?o; ?o << ?s": ["V []; S []; O []; V -[nsubj]-> S; V -[obj]-> O; O << S;"],
    "?a -[conj]-> ?b -[cc]-> ?c; ?h -[obj]-> ?a; ?h -[nsubj]-> ?s": [
        "A []; B []; C []; H []; S []; A -[conj]-> B; B -[cc]-> C; H -[obj]-> A; H -[nsubj]-> S;"
    ],
}


def compare(pattern: str, corpus: Path, peer: str, repeats: int) -> list[timing.Run]:
    statements, *blocks = CASES[pattern]
    query = " ".join([f"MATCH {{ {statements} }}", *blocks])
    runs = timing.median_runs([timing.udq_command(pattern, corpus), timing.peer_command(peer, query, corpus)], repeats)
    if runs[0].output != runs[1].output:
        sys.exit(f"{pattern} on {corpus.name}: udq finds {int(runs[0].output)} and treesearch-ud {int(runs[1].output)}")
    return runs


def main() -> None:
    arguments = timing.parse_arguments(__doc__)
    with tempfile.TemporaryDirectory() as name:
        ewt, english, czech = (Path(name, corpus) for corpus in ("ewt", "english", "czech"))
        timing.write_corpus(arguments.data, timing.ENGLISH[:2], ewt, 0)
        for names, folder in ((timing.ENGLISH, english), (["cs_pud"], czech)):
            print(f"{folder.name}: {timing.write_corpus(arguments.data, names, folder, arguments.words):,} words")
        timing.print_header("Pattern", "Matches in EWT", "English", "Speed", "Czech", "Speed")
        peak = 0.0
        for pattern in CASES:
            cells = [f"`{pattern}`", f"{int(compare(pattern, ewt, arguments.peer, 1)[0].output):,}"]
            for corpus in (english, czech):
                ours, theirs = compare(pattern, corpus, arguments.peer, arguments.repeats)
                cells += [f"{ours.seconds:.2f} / {theirs.seconds:.2f}", f"{theirs.seconds / ours.seconds:.1f}x"]
                peak = max(peak, ours.megabytes)
            timing.print_row(*cells)
        print(f"\nSeconds of udq / of treesearch-ud. udq's peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
