"""A corpus with everything that an index could get wrong, and all that a user can see of a corpus."""

import gzip
import io
import shutil
import unicodedata
from pathlib import Path

from trees import conllu

import udq

EXAMPLES = Path(__file__).parent.parent / "examples"
BUYS = "IBM/PROPN/2/nsubj buys/VERB/0/root/buy Citroën/PROPN/2/obj"
SELLS = "Ann/PROPN/2/nsubj sold/VERB/0/root/sell Citroën/PROPN/2/obj"
PATTERNS = [
    "nsubj acquire dobj",
    "?s nsubj V dobj ?o (obl ?x)?",
    "buy|take_over|organise",
    '"coca-cola" nsubj V',
    '?x[name="Citroën"]',
    "?a[word=the] < ?b; ?c -> ?b",
    "?a =[nsubj|dep]=> ?b",
    "V[via=nominal, score>=0.5]; not { V obj _ }",
    "{ ?s nsubj buy } or { ?s -[amod]-> ?a; V:sell }",
    "?x[id=1]; meta.genre = news",
    "@causation,@acquisitions",
]


def row(id_, form, head, label, deps="_", misc="_", upos="NOUN"):
    return f"{id_}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{label}\t{deps}\t{misc}\n"


TOKENS = (
    "# newdoc id = d\n# meta::genre = news\n#note\n# text = goût  du chef's!\n"
    + row("0.1", "ghost", "_", "_", deps="0:root")
    + row(1, "goût", 0, "root", deps="0.1:nsubj|4:dep")
    + row("2-3", "du", "_", "_")
    + row(2, "de", 4, "case")
    + row(3, "le", 4, "det")
    + row("4-5", "chef's", "_", "_", misc="SpaceAfter=No")
    + row(4, "chef", 1, "nmod")
    + row(5, "'s", 4, "case")
    + row(6, "!", 1, "punct")
    + "\n# newdoc\n# text = not the words\n"
    + row("1-1", "ab", "_", "_")
    + row(1, "cd", 0, "root")
    + row(2, "cd", "01", "OBJ")
    + row("3-4", "ef", "_", "_")
    + row("2.1", "gone", "_", "_")
    + row(3, "10 000", 1, "dep")
    + "# late = yes\n"
    + row(4, "cd", 1, "dep")
    + "\n"
    + row(1, "Coca", 3, "compound", misc="SpaceAfter=No", upos="PROPN")
    + row(2, "-", 3, "punct", misc="SpaceAfter=No", upos="PUNCT")
    + row(3, "Cola", 4, "nsubj", upos="PROPN")
    + row(4, "organize", 0, "root", upos="VERB")
    + "\n"
)
BROKEN = row(1, "buy", 7, "root") + "\n" + row(1, "tea", 0, "root", deps="5:nsubj") + "\n"


def write_corpus(folder):
    shutil.copytree(EXAMPLES / "corpus", folder)
    clean = conllu(BUYS, SELLS)
    files = {
        "a/library.conllu.gz": gzip.compress((EXAMPLES / "library.conllu").read_bytes()),
        "a/sample.conllu": (EXAMPLES / "sample.conllu").read_bytes(),
        "a/tokens.conllu": TOKENS * 2,
        "b/broken.conllu": clean + BROKEN + clean,
        "b/cut.conllu.gz": gzip.compress(conllu(*[BUYS] * 40).encode())[:-30],
        "b/empty.conllu": "",
        "b/no lemmas.conllu": "1\tbought\t_\tVERB\t_\t_\t0\troot\t_\t_",
        "b/only broken.conllu": row(1, "buy", 7, "root"),
        "b/prose.conllu": "IBM buys Citroën.\n",
        "c/marks.conllu": "\ufeff" + clean.replace("\n2\t", "\n\ufeff2\t").replace("\n", "\r\n"),
        "c/nfd.conllu": unicodedata.normalize("NFD", clean),
        "c/spaces.conllu": clean.replace("s1\n", "s1 \n").replace("\n\n", "\n \n\n"),
        "c/tabs.conllu": clean.replace("_\n", "_\t\n", 1) + clean.replace("\t_\t", "\t\t", 1),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def written(results, format_, **options):
    results.write(out := io.BytesIO(), format_, **options)
    return out.getvalue().decode()


def seen(sources, patterns=PATTERNS, **options):
    """The results of many searches, each with the problems that it reported."""
    problems, found = [], {}
    corpus = udq.Corpus(sources, on_problem=lambda problem: problems.append(str(problem)), **options)

    def add(name, value):
        found[name] = value, sorted(problems)
        problems.clear()

    for pattern in patterns:
        add(pattern, written(corpus.match(pattern), "jsonl"))
    add("frames", written(corpus.frames(), "text"))
    add("lines", written(corpus.match("?x"), "conllu"))
    add("columns", written(corpus.match("?s nsubj V"), "tsv", columns="s.role,s.head,s.misc,s.xpos,V.negated,meta.doc"))
    add("objects", [(m, m.sentence.words, m.sentence.meta) for m in corpus.match("?x[deprel=root]").sample(30)])
    return found
