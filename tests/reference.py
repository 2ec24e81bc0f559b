"""A plain, slow matcher on networkx, to check the engine against. It shares no code with udq.

A pattern is a list of statements, and a statement a tuple:

    ("test", x, key, is_equal, values)    ("edge", x, layer, labels, (least, most), y)    ("not", pattern)
    ("meta", key, is_equal, values)       ("order", x, (least, most), y)                  ("optional", pattern)
    ("word", x)                           ("same", x, key, is_equal, y, key)              ("or", [pattern, …])

Variables that start with `_` are anonymous. A sentence is a MultiDiGraph whose nodes are in the file's order.
"""

from itertools import product

BLOCKS = ("not", "optional", "or")


def matches(pattern, graph):
    """Each match as the set of its (capture, node) pairs."""
    captures = {name for name in _bindable(pattern) if not name.startswith("_")}
    on_enhanced = {name for one in _all(pattern) if one[0] == "edge" and one[2] == "enhanced" for name in _own(one)}
    found = _Matcher(graph, on_enhanced).solve(pattern, {}, captures)
    return {frozenset((name, env[name]) for name in captures if env.get(name) is not None) for env in found}


class _Matcher:
    def __init__(self, graph, may_be_empty_nodes):
        self.graph, self.may_be_empty_nodes = graph, may_be_empty_nodes
        self.words = [node for node in graph if isinstance(node, int)]

    def solve(self, pattern, env, distinct):
        for statements, absent in _choices(pattern):
            plain = [one for one in statements if one[0] not in BLOCKS]
            for found in self._assignments(plain, env, distinct):
                envs = [dict.fromkeys(absent) | found]
                for body in (one[1] for one in statements if one[0] == "optional"):
                    without = dict.fromkeys(_bindable(body))
                    envs = [without | new for old in envs for new in self._block(body, old, distinct) or [old]]
                nots = [one[1] for one in statements if one[0] == "not"]
                yield from (one for one in envs if not any(self._block(body, one, set()) for body in nots))

    def _block(self, body, env, distinct):
        """A block that names an absent capture does not match."""
        if any(name in env and env[name] is None for name in _variables(body)):
            return []
        return list(self.solve(body, env, distinct))

    def _assignments(self, plain, env, distinct):
        if not all(self._holds(one, env) for one in plain if set(_own(one)) <= env.keys()):
            return
        name = next((name for one in plain for name in _own(one) if name not in env), None)
        if name is None:
            yield env
            return
        for node in self.graph if name in self.may_be_empty_nodes else self.words:
            if name not in distinct or all(env.get(other) != node for other in distinct):
                yield from self._assignments(plain, env | {name: node}, distinct)

    def _holds(self, statement, env):
        nodes = self.graph.nodes
        match statement:
            case ("test", x, key, is_equal, values):
                return (nodes[env[x]].get(key) in values) == is_equal
            case ("meta", key, is_equal, values):
                return (self.graph.graph.get(key) in values) == is_equal
            case ("same", x, x_key, is_equal, y, y_key):
                return (x_key in nodes[env[x]] and nodes[env[x]][x_key] == nodes[env[y]].get(y_key)) == is_equal
            case ("order", x, (1, None), y):
                return list(nodes).index(env[x]) < list(nodes).index(env[y])
            case ("order", x, (least, most), y):
                return {env[x], env[y]} <= set(self.words) and least <= env[y] - env[x] <= (most or len(nodes))
            case ("edge", x, layer, labels, (least, most), y):
                reached = {env[x]}
                for steps in range((most or least + len(nodes)) + 1):
                    if steps >= least and env[y] in reached:
                        return True
                    arcs = self.graph.out_edges(reached, data=True)
                    reached = {end for _, end, arc in arcs if arc["layer"] == layer and _fits(arc["label"], labels)}
                return False
        return True


def _fits(label, wanted):
    return "*" in wanted or label in wanted or f"{label.partition(':')[0]}:*" in wanted


def _choices(pattern):
    """Each way to take one branch of every `or`, with the captures that only the other branches have."""
    options = [
        [
            (statements, absent | (_bindable([one]) - _variables(branch)))
            for branch in one[1]
            for statements, absent in _choices(branch)
        ]
        if one[0] == "or"
        else [([one], set())]
        for one in pattern
    ]
    for chosen in product(*options):
        yield [one for statements, _ in chosen for one in statements], set().union(*(absent for _, absent in chosen))


def _own(statement):
    places = {"test": [1], "word": [1], "edge": [1, 5], "order": [1, 3], "same": [1, 4]}.get(statement[0], [])
    return [statement[place] for place in places]


def _all(pattern, skipped=()):
    for one in pattern:
        yield one
        if one[0] in BLOCKS and one[0] not in skipped:
            for body in one[1] if one[0] == "or" else [one[1]]:
                yield from _all(body, skipped)


def _variables(pattern):
    return {name for one in _all(pattern) for name in _own(one)}


def _bindable(pattern):
    return {name for one in _all(pattern, skipped=["not"]) for name in _own(one)}
